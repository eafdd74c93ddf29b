// `retick/kit`: helpers that games share. It is bundled into each cartridge, so a change here cannot alter an old replay.
export { Grid } from './grid.ts';
export { findById, removeWhere } from './lists.ts';
export { type Menu, type MenuButtons, menuInput, openMenu, runMenu } from './menu.ts';
export { fan, flyShots, type Shot, turnToward } from './shots.ts';
export {
  type Arrows,
  clamp,
  direction,
  distance,
  distanceToSegment,
  EIGHT_WAYS,
  heading,
  isWithin,
  moveToward,
  type Point,
  polar,
  rotate,
} from './steering.ts';
