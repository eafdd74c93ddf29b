export const FACTOR = 21;
