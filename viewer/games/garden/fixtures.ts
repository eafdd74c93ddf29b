import type { Frame } from 'retick/view';
import { CROSSING } from '../../../machines/garden/data/party.ts';
import { CENTRE, DOOR_HALF_WIDTH, SIDES, TOTEM_PLACE, TWIN_TOTEM_PLACE } from '../../../machines/garden/data/room.ts';
import { present } from '../../../machines/garden/party.ts';
import { findPair } from '../../../machines/garden/twin-totem.ts';
import { type Charts, currentRoom, type RoomState, roomKey, type World } from '../../../machines/garden/world.ts';
import { drawText, strokeCircle } from '../shared/index.ts';
import { atDoor } from './backdrop.ts';
import {
  around,
  at,
  bothSides,
  type Canvas,
  CREAM,
  DANGER,
  faded,
  flower,
  GENE,
  GOLD,
  INK,
  leaf,
  oval,
  ring,
  shadow,
  shape,
  slab,
  star,
  stem,
  stroke,
} from './paint.ts';
import { textSize } from './reading.ts';
import { colourOf, type GardenFrame, ownPlayer, SHARED_KEYS } from './seats.ts';

const BRAMBLE_TICKS = 14;

function drawLabel(canvas: Canvas, frame: GardenFrame, text: string, x: number, y: number, colour = CREAM): void {
  drawText(canvas, text, x, y, { size: textSize(frame, 15), colour, outline: INK });
}

/** Brambles grow across each gateway while the room is locked, and its lanterns turn red. */
export function drawGates(canvas: Canvas, { world, machines }: Frame<World, Charts>): void {
  const key = roomKey(world.room);
  const isLocked = machines.matches(key, 'locked');
  const changed = Math.min(1, (world.clock - world.lockChangedAt) / BRAMBLE_TICKS);
  const grown = isLocked ? changed : machines.matches(key, 'cleared') ? 1 - changed : 0;
  const { doors } = currentRoom(world);
  for (const side of SIDES) {
    const beyond = world.rooms[doors[side] ?? -1];
    if (!beyond) continue;
    atDoor(canvas, side, () => {
      if (grown > 0) bothSides((hand) => drawBramble(canvas, hand, grown));
      else if (!machines.has(roomKey(beyond.id))) {
        stem(canvas, `M-9 ${-14 + 2 * Math.sin(world.clock / 9)}l9-9l9 9`, beyond.kind === 'boss' ? DANGER : GOLD, 4);
      }
      bothSides((hand) => {
        const x = hand * (DOOR_HALF_WIDTH + 12);
        slab(canvas, x - 11, -20, 22, 24, beyond.kind === 'boss' ? '#463443' : '#b9b29a', 4);
        if (beyond.kind === 'boss')
          at(canvas, x, -8, () => drawSkull(canvas), (-SIDES.indexOf(side) * Math.PI) / 2, 1.2);
        else oval(canvas, x, -8, 6, 6, isLocked ? DANGER : GOLD);
      });
    });
    if (isLocked)
      atDoor(canvas, side, () =>
        at(canvas, 0, -16, () => drawPadlock(canvas), (-SIDES.indexOf(side) * Math.PI) / 2, grown),
      );
  }
}

function drawBramble(canvas: Canvas, hand: number, grown: number): void {
  for (const y of [-6, -19, -32]) {
    const bends = Math.ceil(grown * 5);
    const step = (-hand * grown * 84) / bends;
    const waves = Array.from({ length: bends }, (_, bend) => `q${step / 2} ${(bend % 2 ? 11 : -11) * hand} ${step} 0`);
    for (let bend = 0; bend < bends; bend++) {
      const tip = (bend % 2 ? 1 : -1) * hand;
      shape(canvas, `M${hand * 42 + step * (bend + 0.5) - 3} ${y + tip * 6}l3 ${tip * 8}l3 ${-tip * 8}Z`, '#f3d9c0', 1);
    }
    stem(canvas, `M${hand * 42} ${y}${waves.join('')}`, hand > 0 ? '#7d2f45' : '#5d2a3e', 4.5);
  }
}

function drawPadlock(canvas: Canvas): void {
  stem(canvas, 'M-5-2v-5a5 5 0 0 1 10 0v5', '#dfe3e6', 2.5);
  slab(canvas, -9, -3, 18, 15, GOLD);
  stroke(canvas, 'M0 2v5', INK, 3);
}

export function drawSkull(canvas: Canvas): void {
  shape(canvas, 'M-4 8v-3a8 7.5 0 1 1 8 0v3Z', CREAM, 1);
  bothSides((side) => oval(canvas, side * 3.2, -1, 2.1, 2.4, INK, 0));
}

export function drawFixtures(canvas: Canvas, frame: GardenFrame): void {
  const { world, machines } = frame;
  const isIn = (state: RoomState): boolean => machines.matches(roomKey(world.room), state);
  const { clock, totem } = world;
  const { kind } = currentRoom(world);
  if (kind === 'chest') at(canvas, CENTRE.x, CENTRE.y, () => drawChest(canvas, isIn('open.chestOpen'), clock));
  if (kind === 'boss' && isIn('cleared')) {
    at(canvas, CENTRE.x, CENTRE.y, () => drawExit(canvas, clock));
    drawLabel(canvas, frame, 'Way out', CENTRE.x, CENTRE.y - 80);
  }
  if (totem?.room === world.room) {
    const isAwake = !totem.splice && !isIn('locked');
    at(canvas, TOTEM_PLACE.x, TOTEM_PLACE.y, () => drawTotem(canvas, isAwake, clock));
    if (isAwake) drawLabel(canvas, frame, 'An ancestor', TOTEM_PLACE.x, TOTEM_PLACE.y - 80, GENE);
  }
  if (world.twinTotem?.room === world.room) drawCrossingPlace(canvas, frame, isIn('locked'));
  if (kind === 'start' && world.level === 1 && world.roomsCleared === 0) drawFirstSteps(canvas, frame);
  for (const { x, y, id } of world.berries) at(canvas, x, y + 2 * Math.sin(clock / 10 + id), () => drawBerry(canvas));
}

function drawFirstSteps(canvas: Canvas, frame: GardenFrame): void {
  const lines = ownPlayer(frame)
    ? [
        {
          text: frame.isTouch
            ? 'Walk with the pad  ·  Press Dash to dodge'
            : 'Arrows or WASD to walk  ·  Space to dash',
          colour: CREAM,
        },
      ]
    : frame.world.players.map((player) => {
        const { walk, dash } = SHARED_KEYS[player.seat]!;
        return { text: `P${player.seat + 1}: ${walk} to walk  ·  ${dash} to dash`, colour: colourOf(player) };
      });
  [...lines, { text: 'Your weapons strike by themselves', colour: CREAM }].forEach(({ text, colour }, line) => {
    drawLabel(canvas, frame, text, CENTRE.x, CENTRE.y + 56 + line * (textSize(frame, 15) + 7), colour);
  });
}

function drawCrossingPlace(canvas: Canvas, frame: GardenFrame, isLocked: boolean): void {
  const { world } = frame;
  const twin = world.twinTotem!;
  const { x, y } = TWIN_TOTEM_PLACE;
  const isAwake = !isLocked && findPair(twin, present(world)) !== undefined;
  if (isAwake) ring(canvas, x, y, CROSSING.reach, twin.heldTicks / CROSSING.ticks, GENE);
  at(canvas, x, y, () => drawTwinTotem(canvas, isAwake, world.clock));
  if (isAwake) drawLabel(canvas, frame, 'Two stand here to cross their genes', x, y + 80, GENE);
}

/** Two totems that lean together, bound by a vine. */
export function drawTwinTotem(canvas: Canvas, isAwake: boolean, clock: number): void {
  bothSides((side) => at(canvas, side * 17, 4, () => drawTotem(canvas, isAwake, clock), -side * 0.16, 0.8));
  stem(canvas, 'M-24-6Q0 4 23-15', '#62b24f', 2.5);
  flower(canvas, 0, -4, 7, isAwake ? GENE : CREAM);
}

function drawChest(canvas: Canvas, isOpen: boolean, clock: number): void {
  shadow(canvas, 0, 16, 32);
  if (!isOpen) at(canvas, 0, -2, () => faded(canvas, 0.35, () => star(canvas, 10, 52, 30, GOLD, 0)), clock / 70);
  slab(canvas, -24, -6, 48, 24, '#9a6334');
  if (isOpen) {
    slab(canvas, -24, -30, 48, 18, '#6d4322', 6);
    slab(canvas, -24, -13, 48, 11, '#2d1c10', 2);
    return;
  }
  shape(canvas, 'M-25 0v-8q0-13 13-13h24q13 0 13 13v8Z', '#bd7f42');
  bothSides((side) => slab(canvas, side * 15 - 3, -21, 6, 39, GOLD, 1, 1));
  slab(canvas, -5, -5, 10, 12, GOLD, 2);
}

function drawExit(canvas: Canvas, clock: number): void {
  faded(canvas, 0.35 + 0.1 * Math.sin(clock / 12), () => oval(canvas, 0, 8, 56, 30, '#fff3b0', 0));
  const arch = 'M-28 16v-42a28 28 0 0 1 56 0v42';
  shape(canvas, `${arch}Z`, '#fff3c4', 0);
  for (let step = 0; step < 3; step++) slab(canvas, -16 - step * 5, -6 + step * 8, 32 + step * 10, 8, '#e2cf94', 2, 1);
  stem(canvas, arch, '#3f8a3c', 9);
  around(12, (angle, index) => {
    const [x, y] = [Math.cos(angle) * 28, Math.min(0, Math.sin(angle)) * 28 - 26];
    const [roseX, roseY] = index > 0 && index < 6 ? [Math.sign(x + 0.5) * 28, -12 + (index % 3) * 12] : [x, y];
    leaf(canvas, roseX, roseY, 12, index * 2, '#62b24f', 0.8);
    flower(canvas, roseX, roseY, 6, index % 2 ? '#ff8fb1' : '#fff');
  });
}

/** A carved gardener in a straw hat, wound round by a double helix. */
export function drawTotem(canvas: Canvas, isAwake: boolean, clock: number): void {
  const glow = isAwake ? GENE : '#5c625e';
  shadow(canvas, 0, 14, 26);
  if (isAwake) faded(canvas, 1 - (clock % 60) / 60, () => strokeCircle(canvas, 0, 4, 22 + (clock % 60) / 2.5, GENE, 3));
  slab(canvas, -20, 4, 40, 13, '#8f948c', 5);
  slab(canvas, -13, -48, 26, 56, '#94663c', 5);
  stroke(canvas, 'M-13-26h26M-5-31h10', INK, 1.5);
  bothSides((side) => oval(canvas, side * 6, -38, 3, 3, glow, 1));
  oval(canvas, 0, -48, 23, 6, '#c9a95c');
  shape(canvas, 'M-11-49q0-14 11-14t11 14Z', '#c9a95c');
  for (let rung = 0; rung < 5; rung++) {
    const [x, y] = [Math.sin(rung * 0.9 + (isAwake ? clock / 18 : 0)) * 8, -21 + rung * 5.5];
    stroke(canvas, `M${-x} ${y}H${x}`, glow, 1);
    bothSides((side) => oval(canvas, side * x, y, 2, 2, glow, 0));
  }
}

function drawBerry(canvas: Canvas): void {
  oval(canvas, 0, 0, 15, 15, 'rgba(255, 255, 255, 0.3)', 0);
  shape(canvas, 'M0 11C-14 0-9-9 0-7C9-9 14 0 0 11Z', '#f0384a');
  for (const [x, y] of [
    [-4, -1],
    [3, -2],
    [0, 4],
  ] as const)
    oval(canvas, x, y, 0.9, 1.3, CREAM, 0);
  for (const angle of [-2.8, -1.57, -0.3]) leaf(canvas, 0, -6, 8, angle, '#4fae45', 0.8);
}
