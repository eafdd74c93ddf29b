import { castingOf, orbPlaces } from '../../../machines/spellloop/spells/figures.ts';
import type { Pickup, SpellShot } from '../../../machines/spellloop/world.ts';
import { fillCircle } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { body, type Figure, mark } from './art/layers.ts';
import { type Camera, isInSight } from './camera.ts';
import { GOLD } from './lettering.ts';
import { paintGlow, stamp, stampFigure, stampGlow } from './sprites.ts';

const SHOT_ANGLE_STEP = Math.PI / 16;

/** The richest first. */
const GEMS = [
  { fromXp: 40, colour: '#ffd24a', zoom: 0.85 },
  { fromXp: 12, colour: '#e08cff', zoom: 0.62 },
  { fromXp: 4, colour: '#6bf0a8', zoom: 0.52 },
  { fromXp: 0, colour: '#5cc8ff', zoom: 0.42 },
].map((gem) => ({
  ...gem,
  figure: [body(gem.colour, 'M0 -13L9 0L0 13L-9 0Z'), mark('#ffffff90', 'M0 -13V0H-9Z')] satisfies Figure,
}));

export function drawPickups(camera: Camera): void {
  for (const pickup of camera.world.pickups) if (isInSight(camera, pickup, 24)) drawPickup(camera, pickup);
}

function drawPickup(camera: Camera, { id, kind, x, y, xp }: Pickup): void {
  const bobbed = y + Math.sin(camera.now / 12 + id) * 1.5;
  if (kind === 'gem') {
    const { colour, figure, zoom } = GEMS.find(({ fromXp }) => xp >= fromXp)!;
    stampFigure(camera, colour, figure, x, bobbed, zoom);
    return;
  }
  stampGlow(camera, '#ffffff', x, bobbed, 22, '60');
  stampFigure(camera, kind, kind === 'heart' ? ICONS.vitality : ICONS.magnet, x, bobbed, 0.7);
}

export function drawSpells(camera: Camera): void {
  const { player, shots } = camera.world;
  for (const shot of shots) {
    if (shot.spell === 'void_pulse') drawVortex(camera, shot);
    else if (isInSight(camera, shot, 24)) {
      const angle = Math.round(Math.atan2(shot.vy, shot.vx) / SHOT_ANGLE_STEP) * SHOT_ANGLE_STEP;
      if (shot.isEvolved) stampGlow(camera, GOLD, shot.x, shot.y, 18, '70');
      stampFigure(camera, shot.spell, ICONS[shot.spell], shot.x, shot.y, Math.round(shot.radius) / 11, angle);
    }
  }
  const orbs = player.spells.find(({ name }) => name === 'arcane_orbs');
  if (!orbs) return;
  const casting = castingOf(camera.world, orbs);
  const { radius, isEvolved } = casting;
  for (const { x, y } of orbPlaces(camera.world, casting)) {
    stamp(camera, `orb ${radius} ${isEvolved}`, x, y, radius * 3, (canvas) => {
      paintGlow(canvas, isEvolved ? GOLD : '#8f7bff', radius * 1.5, 'e0');
      fillCircle(canvas, 0, 0, radius * 0.55, '#b9a8ff');
      fillCircle(canvas, -1, -1, radius * 0.3, '#fff');
    });
  }
}

function drawVortex({ canvas, now }: Camera, { x, y, radius, ticksLeft }: SpellShot): void {
  const size = radius * Math.min(1, 0.3 + ticksLeft / 40);
  fillCircle(canvas, x, y, size * 0.25, '#12062ac0');
  canvas.lineWidth = 2;
  canvas.strokeStyle = '#b98cff90';
  canvas.beginPath();
  for (let arm = 0; arm < 5; arm++) {
    const angle = arm * 1.257 - now * 0.14;
    const at = (turn: number, share: number): [number, number] => [
      x + Math.cos(angle + turn) * size * share,
      y + Math.sin(angle + turn) * size * share,
    ];
    canvas.moveTo(...at(0, 0.25));
    canvas.quadraticCurveTo(...at(0.5, 0.85), ...at(1.4, 1));
  }
  canvas.stroke();
}
