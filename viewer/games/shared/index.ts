// Drawing helpers that the shipped games' views share.
export { type Card, type CardRow, cardBoxes, drawCards } from './cards.ts';
export { noise } from './noise.ts';
export { type Box, drawBar, drawPanel, fillCircle, strokeCircle } from './shapes.ts';
export { drawSprite, kept, paintedBox, type Sprite, sprite } from './sprites.ts';
export { clockText, drawParagraph, drawText, INSTALLED_SANS, type TextStyle } from './text.ts';
