import type { GameEvent } from 'retick';
import { defineView } from 'retick/view';
import { FIELD } from '../../../machines/digdug/data.ts';
import type { Charts, World } from '../../../machines/digdug/world.ts';
import { drawBackdrop } from './backdrop.ts';
import { Display, HEIGHT, WIDTH } from './display.ts';
import { drawField } from './field.ts';
import { music } from './music.ts';
import { drawHud, SCREENS } from './screens.ts';
import { sounds } from './sounds.ts';

const NAMES: Record<string, string> = { pooka: 'Pooka', fygar: 'Fygar', bonus: 'bonus', gem: 'gem' };
const CAUSES: Record<string, string> = { touch: 'Caught', fire: 'Burnt', rock: 'Hit by a rock' };

const DESCRIPTIONS: Record<string, (event: GameEvent) => string> = {
  round_started: ({ round }) => `Round ${round}`,
  round_cleared: ({ round }) => `Round ${round} clear`,
  enemy_popped: ({ kind }) => `Popped a ${NAMES[String(kind)]}`,
  enemy_crushed: ({ kind }) => `Crushed a ${NAMES[String(kind)]}`,
  pickup_collected: ({ kind }) => `Found a ${NAMES[String(kind)]}`,
  life_lost: ({ cause, lives }) => `${CAUSES[String(cause)]}: ${lives} ${lives === 1 ? 'life' : 'lives'} left`,
  game_over: ({ score }) => `Game over with ${score} points`,
  victory: ({ score }) => `Victory with ${score} points`,
};

function drawEarth(canvas: CanvasRenderingContext2D): void {
  drawBackdrop(new Display(canvas, canvas.getTransform().a));
}

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  sounds,
  music,
  // A cell's number names its middle.
  map: { left: -0.5, top: -0.5, width: FIELD.columns, height: FIELD.rows, draw: drawEarth },
  draw(canvas, frame) {
    const display = new Display(canvas, frame.scale);
    drawBackdrop(display);
    if (frame.world.round > 0) {
      drawField(display, frame);
      drawHud(display, frame.world);
    }
    SCREENS[String(frame.machines.value('scene'))]?.(display, frame);
  },
  describe: (event) => DESCRIPTIONS[event.type]?.(event),
});
