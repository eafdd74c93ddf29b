import { maxHearts, shieldRechargeTicks, xpNeeded } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { isCoop } from '../../../machines/garden/party.ts';
import { hasShield } from '../../../machines/garden/player.ts';
import type { Player, World } from '../../../machines/garden/world.ts';
import { clockText, drawBar, drawPanel, drawText } from '../shared/index.ts';
import { drawIcon, type IconName } from './icons.ts';
import { drawMap } from './map.ts';
import {
  at,
  type Canvas,
  CREAM,
  faded,
  GENE,
  GOLD,
  HUD_HEIGHT,
  heart,
  INK,
  LOSS,
  MUTED,
  oval,
  SERIF,
  slab,
  WIDTH,
} from './paint.ts';
import { isSmall, textSize } from './reading.ts';
import { colourOf, type GardenFrame, nameOf } from './seats.ts';

export function drawHud(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  slab(canvas, 0, 0, WIDTH, HUD_HEIGHT, '#33261b', 0, 0);
  slab(canvas, 0, HUD_HEIGHT - 3, WIDTH, 3, '#7a5631', 0, 0);
  if (isCoop(world)) drawParty(canvas, frame);
  else drawLoner(canvas, frame, world.players[0]!);
  const [y, size] = isSmall(frame) ? [30, 32] : [42, 21];
  drawText(canvas, world.score.toLocaleString('en-US'), 820, y, { size, colour: GOLD, align: 'right', maxWidth: 92 });
  slab(canvas, 830, 2, 126, 57, '#1d150e', 5, 0);
  drawMap(canvas, frame, { x: 833, y: 3, width: 120, height: 55 });
}

function kitOf({ weapons, traits }: Player): { name: IconName; copies: number }[] {
  return [
    ...weapons.map(({ kind, copies }) => ({ name: kind, copies: copies.length })),
    ...traits.map((name) => ({ name, copies: 0 })),
  ];
}

function drawLoner(canvas: Canvas, frame: GardenFrame, player: Player): void {
  const { world } = frame;
  const heartSize = Math.min(1.4, 275 / healthWidth(player));
  at(canvas, 14 - 13 * heartSize, 24 - 21 * heartSize, () => drawHealth(canvas, world, player), 0, heartSize);
  drawBar(canvas, { x: 16, y: 45, width: 268, height: 10 }, world.xp / xpNeeded(world.mutations), GENE);
  const kit = kitOf(player);
  const size = Math.min(1.15, (isSmall(frame) ? 420 : 330) / (kit.length * 37));
  kit.forEach(({ name, copies }, index) => {
    const drawSlot = (): void => {
      slab(canvas, -17, -22, 34, 45, '#241a12', 6, 0);
      drawIcon(canvas, name, 0, copies > 0 ? -4 : 0, 0.92);
      for (let copy = 0; copy < copies; copy++) oval(canvas, (copy - (copies - 1) / 2) * 7, 16, 2.2, 2.2, GOLD, 0);
    };
    at(canvas, 298 + (index + 0.5) * 37 * size, 30, drawSlot, 0, size);
  });
  if (isSmall(frame)) return;
  const place = `${world.level}/${LEVELS.length}  ${LEVELS[world.level - 1]!.name}`;
  drawText(canvas, place, 818, 18, { size: 13, colour: MUTED, align: 'right', family: SERIF, maxWidth: 185 });
  drawText(canvas, clockText(world.clock / 60), 715, 43, { size: 13, colour: MUTED, align: 'right' });
}

/** A panel for each gardener, over the XP bar that they share. */
function drawParty(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const step = Math.min(300, 720 / world.players.length);
  for (const player of world.players)
    at(canvas, 6 + player.seat * step, 3, () => drawPartner(canvas, frame, player, step - 6));
  drawBar(canvas, { x: 6, y: 55, width: 814, height: 6 }, world.xp / xpNeeded(world.mutations), GENE);
  if (isSmall(frame)) return;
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
  drawText(canvas, nameOf(player, frame), 20, 25, { size: textSize(frame, 20), colour: INK, maxWidth: 36 });
  if (player.away || player.hearts === 0) {
    drawText(canvas, player.away ? 'Away' : 'Fallen', 52, 25, {
      size: textSize(frame, 22),
      colour: player.away ? MUTED : LOSS,
      align: 'left',
    });
    return;
  }
  const size = Math.min(1, (width - 50) / healthWidth(player));
  if (isSmall(frame)) {
    drawIcon(canvas, 'life', 66, 26, 1.15);
    drawText(canvas, String(player.hearts), 106, 26, { size: 32, colour: CREAM });
    if (hasShield(frame.world, player)) drawIcon(canvas, 'shield', 148, 25, 1.15);
    return;
  }
  at(canvas, 45 - 13 * size, 15 - 21 * size, () => drawHealth(canvas, frame.world, player), 0, size);
  const kit = kitOf(player);
  const step = Math.min(22, (width - 54) / kit.length);
  for (const [index, { name }] of kit.entries()) drawIcon(canvas, name, 57 + index * step, 37, 0.6);
}

function healthWidth({ genes }: Player): number {
  return (maxHearts(genes) + Math.sign(genes.shield)) * 23 + 4;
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
