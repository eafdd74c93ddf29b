export const name = 'cavern';
