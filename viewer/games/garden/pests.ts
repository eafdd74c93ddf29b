import type { Frame } from 'retick/view';
import {
  HOP_TICKS,
  isBoss,
  LEAP_TICKS,
  type PestKind,
  SPROUT_TICKS,
  statsOf,
} from '../../../machines/garden/data/pests.ts';
import { bossState } from '../../../machines/garden/pests/boss.ts';
import type { Charts, Pest, World } from '../../../machines/garden/world.ts';
import { drawBar, drawText, strokeCircle } from '../shared/index.ts';
import { aphid, beetle, caterpillar, grasshopper, moth, queen, slug, wasp } from './bugs.ts';
import {
  around,
  at,
  type Canvas,
  CREAM,
  DANGER,
  faded,
  GOLD,
  HUD_HEIGHT,
  INK,
  ORIGIN,
  oval,
  shadow,
  star,
} from './paint.ts';
import { flytrap, mandrake, mole, molehill, nightshade, puffball, snail } from './plants.ts';

export interface Pose {
  readonly beat: number;
  readonly angle: number;
  readonly isWinding?: boolean;
  readonly stage?: string;
}

const FLASH_TICKS = 6;
/** How far each boss's figure reaches above its middle. It is drawn no higher than fits below the HUD. */
const BOSS_HEIGHTS = { snail: 70, queen: 74, mandrake: 92 };

type Figure = (canvas: Canvas, pose: Pose) => void;

function turned(draw: (canvas: Canvas, beat: number, stage: string) => void): Figure {
  return (canvas, { beat, angle, stage = '' }) => {
    canvas.rotate(angle);
    draw(canvas, beat, stage);
  };
}

export const FIGURES: Readonly<Record<PestKind, Figure>> = {
  aphid: turned(aphid),
  slug: turned(slug),
  beetle: turned(beetle),
  wasp: turned(wasp),
  caterpillar: turned(caterpillar),
  moth: turned(moth),
  grasshopper: turned(grasshopper),
  queen: turned(queen),
  puffball,
  mole,
  nightshade: (canvas, { beat }) => nightshade(canvas, beat),
  flytrap: (canvas, { beat, isWinding = false, angle }) => flytrap(canvas, beat, isWinding, angle),
  mandrake: (canvas, { beat, stage = '', isWinding = false }) => mandrake(canvas, beat, stage, isWinding),
  snail(canvas, { beat, angle, stage = '' }) {
    canvas.scale(Math.cos(angle) < 0 ? -1 : 1, 1);
    snail(canvas, beat, stage);
  },
};

export function drawPest(canvas: Canvas, pest: Pest, { world, machines }: Frame<World, Charts>): void {
  const { x, y, kind, doing } = pest;
  const { radius, flies } = statsOf(kind);
  const beat = world.clock + pest.id * 7;
  const ticksLeft = pest.doingUntil - world.clock;
  if (kind === 'mole' && (doing === 'burrowing' || doing === 'sprouting')) {
    at(canvas, x, y, () => molehill(canvas, beat));
    return;
  }
  const { stage, move } = isBoss(kind) ? bossState(machines) : { stage: '', move: doing };
  const isWinding = ['winding', 'swelling', 'aiming', 'crouching', 'spiralling'].includes(move ?? '');
  const grown = doing === 'sprouting' ? Math.max(0, 1 - ticksLeft / SPROUT_TICKS) : 1;
  const flash = pest.hitAt === null ? 0 : Math.max(0, 1 - (world.clock - pest.hitAt) / FLASH_TICKS);
  const lifted = y - leapHeight(pest, ticksLeft) - (flies ? 6 + 2 * Math.sin(beat / 6) : 0);
  const top = isBoss(kind) ? Math.max(lifted, HUD_HEIGHT - ORIGIN.y + BOSS_HEIGHTS[kind]) : lifted;
  if (doing === 'sprouting') drawSprouting(canvas, pest, radius, beat);
  shadow(canvas, x, y + radius * 0.7, radius * 1.1 * grown);
  if (isWinding) faded(canvas, 0.4, () => oval(canvas, x, top, radius * 1.6, radius * 1.6, DANGER, 0));
  const size = grown * (1.12 + flash * (isBoss(kind) ? 0.03 : 0.18)) * (isBoss(kind) ? 0.92 : 1);
  const pose = { beat, angle: Math.atan2(pest.aim.y, pest.aim.x), isWinding, stage };
  if (size > 0)
    at(canvas, x + (isWinding ? Math.sin(beat * 1.7) * 1.5 : 0), top, () => FIGURES[kind](canvas, pose), 0, size);
  if (flash > 0)
    faded(canvas, flash * (isBoss(kind) ? 0.5 : 0.9), () =>
      at(canvas, x, top, () => star(canvas, 6, 17, 6, '#fff', 0), pest.hitAt!),
    );
  if (isWinding && !isBoss(kind))
    drawText(canvas, '!', x, top - radius - 24, { size: 22, colour: DANGER, outline: CREAM });
  if (move === 'dazed') drawDaze(canvas, x, top - radius - 14, beat);
  if (pest.hp < pest.mostHp && !isBoss(kind)) {
    drawBar(canvas, { x: x - 13, y: y + radius + 7, width: 26, height: 4 }, pest.hp / pest.mostHp, CREAM, INK);
  }
}

function leapHeight({ kind, doing }: Pest, ticksLeft: number): number {
  if (doing !== 'striking' || kind === 'beetle') return 0;
  const [ticks, height] = kind === 'mandrake' ? [LEAP_TICKS, 130] : [HOP_TICKS, 50];
  return Math.sin((Math.PI * Math.max(0, ticksLeft)) / ticks) * height;
}

function drawSprouting(canvas: Canvas, { x, y }: Pest, radius: number, beat: number): void {
  faded(canvas, 0.6, () => oval(canvas, x, y + 4, radius + 4, radius * 0.7 + 3, '#4a3320', 0));
  canvas.setLineDash([5, 5]);
  strokeCircle(canvas, x, y, radius + 9 + Math.sin(beat / 4) * 2, CREAM, 2);
  canvas.setLineDash([]);
}

function drawDaze(canvas: Canvas, x: number, y: number, beat: number): void {
  around(3, (angle) =>
    at(canvas, x + Math.cos(angle + beat / 8) * 24, y + Math.sin(angle + beat / 8) * 7, () =>
      star(canvas, 5, 7, 3.2, GOLD, 1),
    ),
  );
}
