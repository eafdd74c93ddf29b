import type { GameEvent } from 'retick';
import { defineView, type Frame } from 'retick/view';
import { FIELD, MENUS } from '../../../machines/digdug/data.ts';
import { placeOf } from '../../../machines/digdug/grid.ts';
import type { Charts, World } from '../../../machines/digdug/world.ts';
import { Display, HEIGHT, WIDTH } from './display.ts';
import { drawings } from './drawings.ts';
import { drawField, drawOutOfSight } from './field.ts';
import { drawHud } from './hud.ts';
import { focusOn, isPhone, itemAt, MIDDLE, PHONE_ZOOM, sheetZoomOf } from './layout.ts';
import { NAMES } from './look.ts';
import { music } from './music.ts';
import { SCREENS } from './screens.ts';
import { sounds } from './sounds.ts';
import { drawTitleGround } from './title.ts';

const CORNER = { x: 0, y: 0 };
const CAUSES: Record<string, string> = { touch: 'Caught', fire: 'Burnt', rock: 'Hit by a rock' };

const DESCRIPTIONS: Record<string, (event: GameEvent) => string> = {
  round_started: ({ round }) => `Round ${round}`,
  round_cleared: ({ round }) => `Round ${round} clear`,
  enemy_popped: ({ kind }) => `Popped a ${NAMES[String(kind)]}`,
  enemy_crushed: ({ kind, chain }) => `Crushed a ${NAMES[String(kind)]}${chain === 1 ? '' : `: a chain of ${chain}`}`,
  pressure_rose: ({ pressure }) => `Pressure ${pressure}`,
  pickup_collected: ({ kind }) => `Found a ${NAMES[String(kind)]}`,
  life_lost: ({ cause, lives }) => `${CAUSES[String(cause)]}: ${lives} ${lives === 1 ? 'life' : 'lives'} left`,
  game_over: ({ score }) => `Game over with ${score} points`,
  victory: ({ score }) => `Victory with ${score} points`,
};

function drawEarth(canvas: CanvasRenderingContext2D): void {
  drawings.ground(new Display(canvas, canvas.getTransform().a), [], 1);
}

/** A phone shows the quarter of the field around the player, twice as large. */
function drawPlay(display: Display, frame: Frame<World, Charts>): void {
  const zoom = isPhone(frame) ? PHONE_ZOOM : 1;
  const focus = zoom === 1 ? MIDDLE : focusOn(placeOf(frame.world.player));
  display.zoomed(zoom, focus, MIDDLE, (field) => {
    drawField(field, frame);
    if (zoom > 1) drawOutOfSight(field, frame, focus);
  });
  display.zoomed(zoom, CORNER, CORNER, (hud) => drawHud(hud, frame.world, zoom));
}

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  sounds,
  music,
  // A cell's number names its middle.
  map: { left: -0.5, top: -0.5, width: FIELD.columns, height: FIELD.rows, draw: drawEarth },
  drawsGhost: true,
  draw(canvas, frame) {
    const display = new Display(canvas, frame.scale);
    if (frame.world.round === 0) drawTitleGround(display, frame.world, !frame.isTouch);
    else drawPlay(display, frame);
    const screen = SCREENS[String(frame.machines.value('scene'))];
    if (screen) display.zoomed(sheetZoomOf(frame), CORNER, MIDDLE, (sheet) => screen(sheet, frame));
  },
  moveForms: false,
  moveAt(point, _, machines, display) {
    const scene = machines.value('scene');
    if (scene !== 'menu' && scene !== 'credits' && scene !== 'paused') return undefined;
    const index = itemAt(point, scene, display);
    return index !== undefined && index < MENUS[scene].length ? { name: 'choose', args: [index] } : undefined;
  },
  describe: (event) => DESCRIPTIONS[event.type]?.(event),
});
