import { LEVELS, TRAP_SECONDS } from '../../../machines/garden/data/levels.ts';
import { BOSS_STAGES, isBoss, PESTS } from '../../../machines/garden/data/pests.ts';
import { findBoss } from '../../../machines/garden/pests/boss.ts';
import { currentRoom, roomKey } from '../../../machines/garden/world.ts';
import { drawBar, drawText } from '../shared/index.ts';
import { capitalised } from './describe.ts';
import { type Canvas, CREAM, faded, GOLD, HEIGHT, INK, SERIF, slab, stroke, WIDTH } from './paint.ts';
import { textSize } from './reading.ts';
import type { GardenFrame } from './seats.ts';

const BANNER_TICKS = 150;

/** What it takes to open the room. It sits on the hedge beside the lower door, and hides nothing. */
export function drawRoomStatus(canvas: Canvas, frame: GardenFrame): void {
  const { world, machines } = frame;
  const key = roomKey(world.room);
  const boss = findBoss(world);
  const { kind } = currentRoom(world);
  const ticksHere = world.clock - world.enteredAt;
  if (boss && isBoss(boss.kind)) {
    drawStatus(
      canvas,
      frame,
      capitalised(PESTS[boss.kind].name),
      boss.hp / boss.mostHp,
      '#f0485a',
      BOSS_STAGES[boss.kind],
    );
    if (ticksHere < BANNER_TICKS) drawBanner(canvas, capitalised(PESTS[boss.kind].name), ticksHere * 1.4);
  } else if (machines.matches(key, 'locked.trap')) {
    const secondsLeft = TRAP_SECONDS - ticksHere / 60;
    drawStatus(canvas, frame, `Survive ${Math.ceil(secondsLeft)} s`, secondsLeft / TRAP_SECONDS, GOLD, []);
  } else if (machines.matches(key, 'locked')) {
    const { wave, waves } = machines.context(key)!;
    const left = `${world.pests.length} ${world.pests.length === 1 ? 'pest' : 'pests'} left`;
    drawStatus(canvas, frame, waves > 1 ? `Wave ${wave}/${waves}  ·  ${left}` : left);
  } else if (kind === 'start' && machines.keys().length === 2)
    drawBanner(canvas, LEVELS[world.level - 1]!.name, ticksHere);
}

function drawStatus(
  canvas: Canvas,
  frame: GardenFrame,
  text: string,
  share?: number,
  colour = GOLD,
  marks: readonly number[] = [],
): void {
  const size = textSize(frame, 16);
  const y = HEIGHT - 22;
  const plate = (x: number): void => slab(canvas, x, y - size / 2 - 6, 396, size + 12, 'rgba(29, 21, 14, 0.9)', 8, 0);
  plate(16);
  drawText(canvas, text, 214, y, { size, colour: CREAM, maxWidth: 376 });
  if (share === undefined) return;
  plate(548);
  drawBar(canvas, { x: 560, y: y - size / 2.6, width: 372, height: size / 1.3 }, share, colour, '#4d3a2a');
  for (const mark of marks) stroke(canvas, `M${560 + 372 * mark} ${y - size / 2.6}v${size / 1.3}`, INK, 2);
}

function drawBanner(canvas: Canvas, text: string, ticks: number): void {
  faded(canvas, (BANNER_TICKS - ticks) / 30, () =>
    drawText(canvas, text, WIDTH / 2, 150, { size: 34, colour: CREAM, outline: INK, family: SERIF }),
  );
}
