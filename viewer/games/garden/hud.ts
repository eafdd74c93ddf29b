import type { Frame } from 'retick/view';
import { TRAP_SECONDS } from '../../../machines/garden/charts/room.ts';
import { maxHearts, shieldRechargeTicks, xpNeeded } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { BOSS_STAGES, isBoss, PESTS } from '../../../machines/garden/data/pests.ts';
import { findBoss } from '../../../machines/garden/pests/boss.ts';
import { hasShield } from '../../../machines/garden/player.ts';
import { type Charts, currentRoom, roomKey, type World } from '../../../machines/garden/world.ts';
import { clockText, drawBar, drawText } from '../shared/index.ts';
import { drawIcon } from './icons.ts';
import { drawMap } from './map.ts';
import {
  at,
  type Canvas,
  CREAM,
  faded,
  GENE,
  GOLD,
  HEIGHT,
  HUD_HEIGHT,
  heart,
  INK,
  oval,
  SERIF,
  slab,
  stroke,
  WIDTH,
} from './paint.ts';

const BANNER_TICKS = 150;
export const MUTED = '#cdbf9c';

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function drawHud(canvas: Canvas, frame: Frame<World, Charts>): void {
  const { world } = frame;
  slab(canvas, 0, 0, WIDTH, HUD_HEIGHT, '#33261b', 0, 0);
  slab(canvas, 0, HUD_HEIGHT - 3, WIDTH, 3, '#7a5631', 0, 0);
  drawHealth(canvas, world);
  drawBar(canvas, { x: 42, y: 41, width: 230, height: 10 }, world.xp / xpNeeded(world.mutations), GENE);
  drawText(canvas, 'XP', 16, 47, { size: 12, colour: GENE, align: 'left' });
  world.weapons.forEach(({ kind, copies }, index) => {
    const x = 312 + index * 37;
    slab(canvas, x - 17, 8, 34, 45, '#241a12', 6, 0);
    drawIcon(canvas, kind, x, 26, 0.92);
    for (const copy of copies.keys()) oval(canvas, x + (copy - (copies.length - 1) / 2) * 7, 46, 2.2, 2.2, GOLD, 0);
  });
  const place = `${world.level}/${LEVELS.length}  ${LEVELS[world.level - 1]!.name}`;
  drawText(canvas, place, 818, 18, { size: 13, colour: MUTED, align: 'right', family: SERIF, maxWidth: 185 });
  drawText(canvas, world.score.toLocaleString('en-US'), 818, 42, { size: 21, colour: GOLD, align: 'right' });
  drawText(canvas, clockText(world.clock / 60), 725, 43, { size: 13, colour: MUTED, align: 'right' });
  slab(canvas, 830, 2, 126, 57, '#1d150e', 5, 0);
  drawMap(canvas, frame, { x: 833, y: 3, width: 120, height: 55 });
  drawRoomStatus(canvas, frame);
}

function drawHealth(canvas: Canvas, world: World): void {
  const { player, genes, clock } = world;
  const hearts = maxHearts(genes);
  for (let index = 0; index < hearts; index++) {
    const throb = player.hearts === 1 && index === 0 ? 1 + 0.12 * Math.sin(clock / 5) : 1;
    at(canvas, 26 + index * 23, 21, () => heart(canvas, index < player.hearts ? '#f0485a' : '#5a4636'), 0, throb);
  }
  if (genes.shield === 0) return;
  const x = 30 + hearts * 23;
  faded(canvas, hasShield(world) ? 1 : 0.3, () => drawIcon(canvas, 'shield', x, 20, 0.75));
  const charged = 1 - (player.shieldReadyAt - clock) / shieldRechargeTicks(genes);
  if (!hasShield(world)) drawBar(canvas, { x: x - 10, y: 32, width: 20, height: 3 }, charged, '#79c8f5');
}

/** What it takes to open the room. It sits on the hedge beside the lower door, and hides nothing. */
function drawRoomStatus(canvas: Canvas, { world, machines }: Frame<World, Charts>): void {
  const key = roomKey(world.room);
  const boss = findBoss(world);
  const { kind } = currentRoom(world);
  const ticksHere = world.clock - world.enteredAt;
  if (boss && isBoss(boss.kind)) {
    drawStatus(canvas, capitalised(PESTS[boss.kind].name), boss.hp / boss.mostHp, '#f0485a', BOSS_STAGES[boss.kind]);
    if (ticksHere < BANNER_TICKS) drawBanner(canvas, capitalised(PESTS[boss.kind].name), ticksHere * 1.4);
  } else if (machines.matches(key, 'locked.trap')) {
    const secondsLeft = TRAP_SECONDS - ticksHere / 60;
    drawStatus(canvas, `Survive ${Math.ceil(secondsLeft)} s`, secondsLeft / TRAP_SECONDS, GOLD, []);
  } else if (machines.matches(key, 'locked')) {
    const { wave, waves } = machines.context(key)!;
    const left = `${world.pests.length} ${world.pests.length === 1 ? 'pest' : 'pests'} left`;
    drawStatus(canvas, waves > 1 ? `Wave ${wave} of ${waves}  ·  ${left}` : left);
  } else if (kind === 'start' && machines.keys().length === 2)
    drawBanner(canvas, LEVELS[world.level - 1]!.name, ticksHere);
}

function drawStatus(canvas: Canvas, text: string, share?: number, colour = GOLD, marks: readonly number[] = []): void {
  const y = HEIGHT - 22;
  slab(canvas, 16, y - 15, share === undefined ? 230 : 396, 30, 'rgba(29, 21, 14, 0.9)', 8, 0);
  drawText(canvas, text, 28, y, { size: 14, colour: CREAM, align: 'left', maxWidth: share === undefined ? 206 : 134 });
  if (share === undefined) return;
  drawBar(canvas, { x: 170, y: y - 6, width: 230, height: 12 }, share, colour, '#4d3a2a');
  for (const mark of marks) stroke(canvas, `M${170 + 230 * mark} ${y - 6}v12`, INK, 2);
}

function drawBanner(canvas: Canvas, text: string, ticks: number): void {
  faded(canvas, (BANNER_TICKS - ticks) / 30, () =>
    drawText(canvas, text, WIDTH / 2, 150, { size: 34, colour: CREAM, outline: INK, family: SERIF }),
  );
}
