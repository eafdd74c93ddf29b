import type { Frame } from 'retick/view';
import { TRAP_SECONDS } from '../../../machines/garden/charts/room.ts';
import { maxHearts, shieldRechargeTicks, xpNeeded } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { BOSS_STAGES, isBoss, PESTS } from '../../../machines/garden/data/pests.ts';
import { isCoop } from '../../../machines/garden/party.ts';
import { findBoss } from '../../../machines/garden/pests/boss.ts';
import { hasShield } from '../../../machines/garden/player.ts';
import { type Charts, currentRoom, type Player, roomKey, type World } from '../../../machines/garden/world.ts';
import { clockText, drawBar, drawPanel, drawText } from '../shared/index.ts';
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
  LOSS,
  MUTED,
  oval,
  SERIF,
  slab,
  stroke,
  WIDTH,
} from './paint.ts';
import { colourOf, type GardenFrame, nameOf } from './seats.ts';

const BANNER_TICKS = 150;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function drawHud(canvas: Canvas, frame: Frame<World, Charts>): void {
  const { world } = frame;
  slab(canvas, 0, 0, WIDTH, HUD_HEIGHT, '#33261b', 0, 0);
  slab(canvas, 0, HUD_HEIGHT - 3, WIDTH, 3, '#7a5631', 0, 0);
  if (isCoop(world)) drawParty(canvas, frame);
  else drawLoner(canvas, world, world.players[0]!);
  drawText(canvas, world.score.toLocaleString('en-US'), 818, 42, { size: 21, colour: GOLD, align: 'right' });
  slab(canvas, 830, 2, 126, 57, '#1d150e', 5, 0);
  drawMap(canvas, frame, { x: 833, y: 3, width: 120, height: 55 });
  drawRoomStatus(canvas, frame);
}

function drawLoner(canvas: Canvas, world: World, player: Player): void {
  drawHealth(canvas, world, player);
  drawBar(canvas, { x: 42, y: 41, width: 230, height: 10 }, world.xp / xpNeeded(world.mutations), GENE);
  drawText(canvas, 'XP', 16, 47, { size: 12, colour: GENE, align: 'left' });
  const step = Math.min(37, 333 / player.weapons.length);
  player.weapons.forEach(({ kind, copies }, index) => {
    const x = 312 + index * step;
    slab(canvas, x - 17, 8, 34, 45, '#241a12', 6, 0);
    drawIcon(canvas, kind, x, 26, 0.92);
    for (const copy of copies.keys()) oval(canvas, x + (copy - (copies.length - 1) / 2) * 7, 46, 2.2, 2.2, GOLD, 0);
  });
  const place = `${world.level}/${LEVELS.length}  ${LEVELS[world.level - 1]!.name}`;
  drawText(canvas, place, 818, 18, { size: 13, colour: MUTED, align: 'right', family: SERIF, maxWidth: 185 });
  drawText(canvas, clockText(world.clock / 60), 725, 43, { size: 13, colour: MUTED, align: 'right' });
}

/** A panel for each gardener, over the XP bar that they share. */
function drawParty(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const step = Math.min(300, 720 / world.players.length);
  for (const player of world.players)
    at(canvas, 6 + player.seat * step, 3, () => drawPartner(canvas, frame, player, step - 6));
  drawBar(canvas, { x: 6, y: 55, width: 814, height: 6 }, world.xp / xpNeeded(world.mutations), GENE);
  const place = `${world.level}/${LEVELS.length}  ${clockText(world.clock / 60)}`;
  drawText(canvas, place, 818, 17, { size: 13, colour: MUTED, align: 'right' });
}

function drawPartner(canvas: Canvas, frame: GardenFrame, player: Player, width: number): void {
  const isLocal = player.seat === frame.localPlayer;
  const colour = colourOf(player);
  drawPanel(
    canvas,
    { x: 0, y: 0, width, height: 49 },
    { fill: '#241a12', edge: isLocal ? colour : '#4d3a2a', edgeWidth: isLocal ? 3 : 1, radius: 8 },
  );
  faded(canvas, player.away ? 0.4 : 1, () => slab(canvas, 0, 0, 40, 49, colour, 8, 0));
  drawText(canvas, nameOf(player, frame), 20, 25, { size: 20, colour: INK, maxWidth: 36 });
  if (player.away || player.hearts === 0) {
    drawText(canvas, player.away ? 'Away' : 'Fallen', 52, 25, {
      size: 22,
      colour: player.away ? MUTED : LOSS,
      align: 'left',
    });
    return;
  }
  const places = maxHearts(player.genes) + Math.sign(player.genes.shield);
  const size = Math.min(1, (width - 50) / (places * 23 + 4));
  at(canvas, 45 - 13 * size, 15 - 21 * size, () => drawHealth(canvas, frame.world, player), 0, size);
  const step = Math.min(22, (width - 54) / player.weapons.length);
  for (const [index, { kind }] of player.weapons.entries()) drawIcon(canvas, kind, 57 + index * step, 37, 0.6);
}

function drawHealth(canvas: Canvas, world: World, player: Player): void {
  const { clock } = world;
  const { genes } = player;
  const hearts = maxHearts(genes);
  for (let index = 0; index < hearts; index++) {
    const throb = player.hearts === 1 && index === 0 ? 1 + 0.12 * Math.sin(clock / 5) : 1;
    at(canvas, 26 + index * 23, 21, () => heart(canvas, index < player.hearts ? '#f0485a' : '#5a4636'), 0, throb);
  }
  if (genes.shield === 0) return;
  const x = 30 + hearts * 23;
  faded(canvas, hasShield(world, player) ? 1 : 0.3, () => drawIcon(canvas, 'shield', x, 20, 0.75));
  const charged = 1 - (player.shieldReadyAt - clock) / shieldRechargeTicks(genes);
  if (!hasShield(world, player)) drawBar(canvas, { x: x - 10, y: 32, width: 20, height: 3 }, charged, '#79c8f5');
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
