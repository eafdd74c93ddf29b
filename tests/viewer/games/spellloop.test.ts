import { Canvas, Path2D } from '@napi-rs/canvas';
import { describe, expect, it, vi } from 'vitest';
import { SPELL_NAMES } from '../../../machines/spellloop/data/spells.ts';
import { paintFigure } from '../../../viewer/games/spellloop/art/layers.ts';
import { FIGURES } from '../../../viewer/games/spellloop/creatures.ts';
import view from '../../../viewer/games/spellloop/view.ts';
import { nameOf } from '../../../viewer/games/spellloop/words.ts';
import { arena, game, Run } from '../../machines/spellloop/support.ts';

vi.stubGlobal('Path2D', Path2D);
vi.stubGlobal('OffscreenCanvas', Canvas);

const SCALE = 0.5;
const DESKTOP = { cssScale: 1, isTouch: false };
const PHONE = { cssScale: 0.42, isTouch: true };

/** The picture's pixels, and each text on it. */
function draw({ world, machines, recorder }, frame = {}) {
  const canvas = new Canvas(view.width * SCALE, view.height * SCALE);
  const context = canvas.getContext('2d');
  const lines = [];
  const fillText = context.fillText.bind(context);
  context.fillText = (text, x, y, maxWidth) => {
    lines.push({ text, x, y, size: Number(/([\d.]+)px/.exec(context.font)[1]) });
    fillText(text, x, y, maxWidth);
  };
  context.scale(SCALE, SCALE);
  view.draw(context, { world, machines, tick: recorder.ticks, images: {}, scale: SCALE, ...DESKTOP, ...frame });
  return { pixels: Buffer.from(canvas.data()), lines, texts: lines.map(({ text }) => text) };
}

describe('the picture', () => {
  it('shows each scene', () => {
    const run = new Run({ setup: {} });
    expect(draw(run).texts).toContain('SpellLoop');
    expect(draw(run.tick({ confirm: true }).playTo(5)).texts).toEqual(
      expect.arrayContaining(['0:05', 'PHASE 1 · INTRODUCTION', '100 / 100']),
    );
    expect(draw(run.tick({ pause: true })).texts).toContain('Paused');
    run.tick({ confirm: true }).player.xp = 8;
    expect(draw(run.tick()).texts).toContain('Level 2');
    run.tick({ confirm: true }).player.hp = 0;
    expect(draw(run.tick()).texts).toContain('The night takes you');
  });

  it.each([
    [1, 180, 'A moment to breathe'],
    [2, 450, 'Swarm!'],
    [3, 720, 'Elite surge!'],
    [5, 1350, 'Death wave!'],
    [4, 901, 'El Guardián de Runas approaches'],
    [4, 906, 'El Guardián de Runas'],
  ])('announces in phase %d at second %d: %s', (phase, second, text) => {
    const run = new Run().disarm().mow(({ rank }) => rank === 'boss');
    expect(draw(run.command('skip_to_phase', phase).playTo(second)).texts).toContain(text);
  });

  it('depends on the state alone, with every creature and spell in play', () => {
    const run = new Run().disarm();
    for (const spell of SPELL_NAMES) run.learn(spell);
    for (const [index, kind] of Object.keys(FIGURES).entries()) {
      run.spawn(kind, index * 20 - 280, index % 2 ? 150 : -150, index < 24 ? 'spawn_elite' : 'spawn_boss');
    }
    const first = { world: structuredClone(run.world), machines: run.machines, recorder: { ticks: 0 } };
    const before = draw(first).pixels;
    const other = new Run().disarm();
    for (const kind of Object.keys(FIGURES).slice(24)) other.spawn(kind, 200, 0, 'spawn_boss');
    for (let look = 0; look < 20; look++) draw(other.play(30));
    expect(draw(first).pixels.equals(before)).toBe(true);
    for (let look = 0; look < 20; look++) expect(draw(run.play(20)).pixels.equals(before)).toBe(false);
  });

  it('gives each creature a silhouette of its own', () => {
    const masks = Object.entries(FIGURES).map(([kind, figure]) => {
      const context = new Canvas(40, 40).getContext('2d');
      context.translate(20, 20);
      paintFigure(context, figure);
      return {
        kind,
        mask: [...context.getImageData(0, 0, 40, 40).data.filter((_, index) => index % 4 === 3)].map(
          (alpha) => alpha > 127,
        ),
      };
    });
    const overlap = (a, b) =>
      a.filter((inked, at) => inked && b[at]).length / a.filter((inked, at) => inked || b[at]).length;
    const alike = masks.flatMap((a, index) =>
      masks
        .slice(0, index)
        .filter((b) => overlap(a.mask, b.mask) > 0.82)
        .map((b) => [a.kind, b.kind]),
    );
    expect(alike).toEqual([]);
  });
});

describe.each([
  ['a desktop', DESKTOP],
  ['a phone', PHONE],
])('on %s', (_, display) => {
  /** Taps the place where a text is drawn. */
  function tap(run, text) {
    const { name, args } = view.moveAt(
      draw(run, display).lines.find((line) => line.text === text),
      run.world,
      run.machines,
      display,
    );
    return run.move(name, ...args);
  }

  it('a whole run is played by tapping, and every text is 11 pixels or more', () => {
    const run = new Run({ setup: {} });
    const lines = [];
    const look = () => lines.push(...draw(run, display).lines);
    look();
    expect(view.moveAt({ x: 427, y: 160 }, run.world, run.machines, display)).toEqual({
      name: 'first_spell',
      args: ['lightning'],
    });
    tap(run, 'The long night').player.xp = 8;
    const { spell, stat } = run.tick().world.menu.choices[2];
    look();
    expect(tap(run, nameOf(spell ?? stat)).of('upgrade_chosen')).toMatchObject([spell ? { spell } : { stat }]);
    run.tick({ pause: true });
    look();
    tap(run, 'Paused').command('skip_to_phase', 5).play(301);
    look();
    run.mow().play(2);
    look();
    expect(tap(run, 'Greet the dawn').machines.value('scene')).toBe('gameOver');
    look();
    expect(lines.filter(({ size }) => size * display.cssScale < 11)).toEqual([]);
    expect(lines.some(({ text }) => /Enter|Esc|Arrows/.test(text))).toBe(!display.isTouch);
  });

  it('a banner keeps clear of a boss, wherever that stands', () => {
    const run = arena();
    const boss = run.spawn('minotauro_de_fuego', 0, 0, 'spawn_boss');
    for (boss.y = -240; boss.y <= 240; boss.y += 20) {
      const banner = draw(run, display).lines.find(({ text }) => text === 'Step out of the lane');
      if (Math.abs(boss.y) > 60) expect(banner, `boss at ${boss.y}`).toBeDefined();
      if (banner) expect(Math.abs(banner.y - 240 - boss.y) - banner.size / 2).toBeGreaterThan(60);
    }
  });
});

it('the end card names the killer, and each spell with its damage', () => {
  const run = arena();
  run.dummy(150);
  run.learn('lightning').learn('earth_spike', 1, true).tick().player.hp = 1;
  run.spawn('lobo_de_cristal', 5);
  const { texts } = draw(run);
  expect(texts).toContain('Lobo de cristal');
  expect(texts.slice(texts.indexOf('Damage by spell') + 1, -1)).toEqual(['Fault line', '20', 'Lightning', '15']);
});

it('a ghost is drawn while its run lasts, and only in the same mode', () => {
  const [run, rival] = [arena(), arena().play(30, { left: true })];
  const showsGhost = ({ world, machines }) =>
    draw(run, { ghost: { world, machines, tick: 0 } }).texts.includes('Ghost');
  expect([rival, new Run({ setup: { rush: true } })].map(showsGhost)).toEqual([true, false]);
  rival.player.hp = 0;
  expect(showsGhost(rival.tick())).toBe(false);
});

describe('events', () => {
  it('that mark a replay all have words, and each sound belongs to an event that happens', () => {
    const run = new Run({ setup: { autoplayMenus: true } }).command('force_spawn_elite');
    run.spawn('minotauro_de_fuego', 400, 0, 'spawn_boss').hp = 1;
    run.spawn('slime_arcano', 5).hp = 0;
    run.learn('lightning', 6).player.stats.haste = 2;
    run.player.xp = 19;
    run.play(100).mow().command('skip_to_phase', 5).playTo(1366).player.hp = 0;
    run.tick();
    for (const type of game.milestones) expect(view.describe(run.of(type)[0]), type).toMatch(/^(?!.*undefined)\w/);
    expect(Object.keys(view.sounds).filter((type) => run.of(type).length === 0)).toEqual([]);
  });
});
