export const SPEED = 6;
