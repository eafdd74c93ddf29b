import { type Fighter, fighters } from '../../../machines/spellloop/bosses/fights.ts';
import { shieldsOf } from '../../../machines/spellloop/bosses/shields.ts';
import { CORAZON, GUARDIAN } from '../../../machines/spellloop/data/bosses.ts';
import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { BREATH_EDGE } from '../../../machines/spellloop/hazards.ts';
import type { BoltKind, Hazard, HazardKind } from '../../../machines/spellloop/world.ts';
import { fillCircle, noise, strokeCircle } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { body, type Figure, line, oval, paintFigure } from './art/layers.ts';
import { type Camera, isInSight } from './camera.ts';
import { paintGlow, stamp, stampFigure, stampGlow } from './sprites.ts';
import { BOSS_WORDS } from './words.ts';

// Whatever can hurt the mage has a red edge, and nothing else has.
const WARNING = '#ff4d5e';
const WARNING_WIDTH = 1.5;

const RIFT_FRAMES = 10;

const HAZARD_COLOURS: Readonly<Record<HazardKind, string>> = {
  stomp: '#ffb066',
  spores: '#c6e84a',
  fire: '#ff7a2e',
  frost: '#8fd8ff',
  lightning: '#ffe95c',
  breath: '#58e0c0',
  blast: '#ff7ad9',
  lane: WARNING,
  rift: '#a98cff',
};

const BOLT_COLOURS: Readonly<Record<BoltKind, string>> = {
  arcane: '#ffb3ec',
  ice: '#b8ecff',
  fire: '#ffc15c',
  poison: '#c6ff5c',
  void: '#d0a8ff',
  rune: '#8ff7ff',
};

const SNOWFLAKE: Figure = [line('#dff4ff', 2, 'M0 -12V12M-10 -6L10 6M10 -6L-10 6')];
const SHIELD: Figure = [
  body('#2a5f7a', 'M0 -14L12 -7V7L0 14L-12 7V-7Z'),
  line('#5cf2ff', 1.4, `M0 -12L10.3 -6V6L0 12L-10.3 6V-6ZM0 -7V7${oval(0, 0, 3.5)}`),
];

function isHazardInSight(camera: Camera, hazard: Hazard): boolean {
  return isInSight(camera, hazard, hazard.radius + Math.hypot(hazard.reachX, hazard.reachY));
}

export function drawHazards(camera: Camera): void {
  for (const hazard of camera.world.hazards) {
    if (!isHazardInSight(camera, hazard)) continue;
    if (hazard.kind === 'rift') drawRift(camera, hazard);
    else if (camera.now < hazard.strikesAt) drawTelegraph(camera, hazard);
    else if (hazard.kind === 'fire' || hazard.kind === 'frost') drawZone(camera, hazard);
    else if (hazard.kind !== 'lane') drawBlow(camera, hazard);
  }
}

/** The hazard's outline, grown from its source by `share`, and moved inward by `inset`. */
function trace(canvas: CanvasRenderingContext2D, hazard: Hazard, share: number, inset = 0): void {
  const { kind, x, y, reachX, reachY } = hazard;
  const radius = Math.max(0, hazard.radius - inset);
  const angle = Math.atan2(reachY, reachX);
  canvas.beginPath();
  if (kind === 'lane') {
    canvas.arc(x, y, radius, angle + Math.PI / 2, angle - Math.PI / 2);
    canvas.arc(x + reachX * share, y + reachY * share, radius, angle - Math.PI / 2, angle + Math.PI / 2);
  } else if (kind === 'breath') {
    const spread = Math.acos(BREATH_EDGE) - inset / hazard.radius;
    const tip = inset / Math.sin(spread);
    canvas.moveTo(x + Math.cos(angle) * tip, y + Math.sin(angle) * tip);
    canvas.arc(x, y, radius * share, angle - spread, angle + spread);
  } else canvas.arc(x, y, radius * share, 0, Math.PI * 2);
  canvas.closePath();
}

function drawTelegraph({ canvas, now }: Camera, hazard: Hazard): void {
  trace(canvas, hazard, (now - hazard.markedAt) / (hazard.strikesAt - hazard.markedAt));
  canvas.fillStyle = `${WARNING}38`;
  canvas.fill();
}

/** Warning outlines are drawn over the enemies, which would otherwise hide them. */
export function drawWarnings(camera: Camera): void {
  const { canvas, now, scale } = camera;
  // Several one-pixel lines side by side take a third of the time of one wider line.
  canvas.lineWidth = 1 / scale;
  canvas.strokeStyle = WARNING;
  for (const hazard of camera.world.hazards) {
    if (hazard.kind === 'rift' || now >= hazard.strikesAt || !isHazardInSight(camera, hazard)) continue;
    for (let pixel = 0; pixel < Math.max(1, Math.round(WARNING_WIDTH * scale)); pixel++) {
      trace(canvas, hazard, 1, pixel / scale);
      canvas.stroke();
    }
  }
}

function drawBlow({ canvas, now }: Camera, hazard: Hazard): void {
  const { x, y, id, kind, strikesAt, endsAt } = hazard;
  canvas.globalAlpha = 0.45 * (1 - (now - strikesAt) / (endsAt - strikesAt)) + 0.05;
  trace(canvas, hazard, 1);
  canvas.fillStyle = HAZARD_COLOURS[kind];
  canvas.fill();
  canvas.globalAlpha = 1;
  if (kind !== 'lightning') return;
  canvas.beginPath();
  canvas.moveTo(x, y);
  for (let joint = 1; joint < 8; joint++) canvas.lineTo(x + (noise(id, joint, now >> 2) - 0.5) * 36, y - joint * 32);
  canvas.lineWidth = 3;
  canvas.strokeStyle = '#fffbd0';
  canvas.stroke();
}

function drawZone(camera: Camera, { x, y, id, kind, radius, endsAt }: Hazard): void {
  const { canvas, now } = camera;
  const beat = Math.floor((now + id) / 10) % 2;
  canvas.globalAlpha = Math.min(1, 0.3 + (endsAt - now) / 30);
  stamp(camera, `zone ${kind} ${radius} ${beat}`, x, y, radius * 2 + 2, (paper) => {
    fillCircle(paper, 0, 0, radius, `${HAZARD_COLOURS[kind]}38`);
    strokeCircle(paper, 0, 0, radius, `${WARNING}a0`, 1.2);
    const pieces = radius < 20 ? 1 : Math.round(radius / 9);
    for (let piece = 0; piece < pieces; piece++) {
      const apart = radius * 0.8 * Math.sqrt(piece / pieces);
      const zoom = (beat + piece) % 2 ? 0.5 : 0.62;
      paper.save();
      paper.translate(Math.cos(piece * 2.4) * apart, Math.sin(piece * 2.4) * apart);
      paper.rotate(Math.PI / 2);
      paper.scale(zoom, zoom);
      paintFigure(paper, kind === 'fire' ? ICONS.fire_wand : SNOWFLAKE);
      paper.restore();
    }
  });
  canvas.globalAlpha = 1;
}

function drawRift(camera: Camera, { x, y, radius }: Hazard): void {
  const turn = (camera.now >> 2) % RIFT_FRAMES;
  stamp(camera, `rift ${radius} ${turn}`, x, y, radius * 2 + 3, (paper) => {
    fillCircle(paper, 0, 0, radius, '#0a041880');
    paper.lineWidth = 2;
    paper.strokeStyle = HAZARD_COLOURS.rift;
    for (let arm = 0; arm < 3; arm++) {
      const angle = ((Math.PI * 2 * turn) / RIFT_FRAMES) * (arm % 2 ? -1 : 1) + arm * 2;
      paper.beginPath();
      paper.arc(0, 0, radius * (1 - arm * 0.28), angle, angle + 4.2);
      paper.stroke();
    }
  });
}

export function drawBolts(camera: Camera): void {
  for (const bolt of camera.world.bolts) {
    if (!isInSight(camera, bolt, 14)) continue;
    stamp(camera, `bolt ${bolt.kind}`, bolt.x, bolt.y, 28, (canvas) => {
      paintGlow(canvas, WARNING, 14, 'd0');
      fillCircle(canvas, 0, 0, 6.5, WARNING);
      fillCircle(canvas, 0, 0, 4.5, BOLT_COLOURS[bolt.kind]);
    });
  }
}

/** What lies under each boss: its glow, an aura, and the sign that it is about to shoot or pull. */
export function drawBossGround(camera: Camera): void {
  const { canvas, now } = camera;
  for (const fighter of fighters(camera.world, camera.machines)) {
    const { boss, stage, move } = fighter;
    const colour = boss.strongUntil > now ? '#ff3020' : BOSS_WORDS[boss.kind as BossName].colour;
    stampGlow(camera, colour, boss.x, boss.y, 80, '70');
    if (move === 'aiming' || move === 'swelling')
      strokeCircle(canvas, boss.x, boss.y, 85 - (now % 14) * 3, WARNING, 2.5);
    if (boss.kind !== 'el_corazon_del_vacio') continue;
    fillCircle(canvas, boss.x, boss.y, CORAZON.auraRadius[stage]!, '#b0248f30');
    strokeCircle(canvas, boss.x, boss.y, CORAZON.auraRadius[stage]!, `${WARNING}a0`, 1.5);
    if (move === 'gathering' || move === 'pulling') drawPull(camera, fighter);
  }
}

function drawPull({ canvas, now }: Camera, { boss, move }: Fighter): void {
  canvas.beginPath();
  for (let streak = 0; streak < 48; streak++) {
    const angle = streak * 2.4;
    const apart = 50 + 400 * (1 - ((noise(streak) + now / 70) % 1));
    canvas.moveTo(boss.x + Math.cos(angle) * apart, boss.y + Math.sin(angle) * apart);
    canvas.lineTo(boss.x + Math.cos(angle - 0.04) * (apart + 30), boss.y + Math.sin(angle - 0.04) * (apart + 30));
  }
  canvas.lineWidth = 2;
  canvas.strokeStyle = move === 'pulling' ? '#e08cffa0' : '#e08cff40';
  canvas.stroke();
}

export function drawShields(camera: Camera): void {
  for (const fighter of fighters(camera.world, camera.machines)) {
    for (const { x, y } of shieldsOf(fighter, camera.now))
      stampFigure(camera, 'shield', SHIELD, x, y, GUARDIAN.shieldRadius / 13);
  }
}
