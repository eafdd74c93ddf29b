// What a resource costs, on 200 Rapier bodies: npx tsx tests/bench/resources.ts [speed | loads | usual | unpaused | freeing]
// The last three each restore 100,000 times. Run each in a process of its own, since WebAssembly's memory never shrinks.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { createRandom, defineGame, prepare, record, Timeline, verify } from 'retick';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { freshGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import pile, { makePile, stepPile } from '../support/pile/game.ts';
import { figure, median, range } from './speed/figures.ts';

const BODIES = 200;
const ROUNDS = 9;
const SEEKS = 200;
const RESTORES = 100_000;
const LOADS = 300;

const recordPile = (game, ticks: number) =>
  record(game, { seed: 1, ticks, bot: 'random', setup: { bodies: BODIES } }).replay;
const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

/** CPU time, since the machine may be busy with other work. */
function millisecondsOf(work: () => unknown): number {
  const began = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000;
}

async function speed(): Promise<void> {
  const game = await prepare(pile);
  const replay = recordPile(game, 1200);
  const kicks = new Set(replay.inputs.filter(({ held }) => held.length > 0).map(({ tick }) => tick));
  const bare = (): Uint8Array => {
    const physics = makePile(BODIES);
    for (let tick = 1; tick <= replay.ticks; tick++) stepPile(physics, tick, kicks.has(tick));
    const bytes = physics.takeSnapshot();
    physics.free();
    return bytes;
  };
  const verified = (): void => {
    if (!verify(game, replay).ok) throw new Error('The replay does not verify.');
  };
  const short = new Timeline(game, replay);
  if (Buffer.compare(bare(), short.seek(replay.ticks).savedResources.physics) !== 0)
    throw new Error('Bare Rapier did other work than the game.');
  short.dispose();
  // The two take turns, and swap places in each round.
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const [first, second] = (round % 2 ? [bare, verified] : [verified, bare]).map(millisecondsOf);
    return round % 2 ? [first, second] : [second, first];
  });
  const ratios = rounds.map(([alone, within]) => within / alone);
  console.log(`a bare tick: ${figure(median(rounds.map(([alone]) => alone)) / replay.ticks)} ms`);
  console.log(`verify ÷ bare Rapier: ${figure(median(ratios))} (${range(ratios)})`);

  for (const minutes of [3, 10]) {
    const timeline = new Timeline(game, recordPile(game, minutes * 3600));
    timeline.index();
    const random = createRandom(1);
    const times = Array.from({ length: SEEKS }, () =>
      millisecondsOf(() => timeline.seek(random.int(0, timeline.lastTick))),
    ).sort((a, b) => a - b);
    const { intervalTicks, sizeBytes } = timeline.keyframes;
    console.log(
      `a seek in ${minutes} minutes: median ${figure(median(times))} ms, 95th percentile ${figure(times[SEEKS * 0.95])} ms;`,
      `keyframes ${intervalTicks} ticks apart, ${megabytes(sizeBytes)} MB`,
    );
    timeline.dispose();
  }
}

/** What a process of the pool does for each run. */
async function loads(): Promise<void> {
  const cartridge = await buildCartridge(join(PACKAGE_ROOT, 'tests/support/pile/game.ts'));
  const times: number[] = [];
  for (let load = 1; load <= LOADS; load++) {
    const began = performance.now();
    const game = await freshGame(cartridge);
    times.push(performance.now() - began);
    recordPile(game, 10);
    await setImmediate();
    if (load % (LOADS / 6) === 0) console.log(`${load} loads: process ${megabytes(process.memoryUsage.rss())} MB`);
  }
  console.log(`the first load: ${figure(times[0])} ms; a later one: ${figure(median(times))} ms`);
}

/** The `load` of docs/resources.md that frees the wrapper which `restoreSnapshot` leaves to the garbage collector. */
function loadAndFree(bytes: Uint8Array): RAPIER.World {
  const pipeline = new RAPIER.SerializationPipeline();
  const raw = pipeline.raw.deserializeAll(bytes);
  const physics = RAPIER.World.fromRaw(raw);
  raw.free();
  pipeline.free();
  return physics;
}

async function restores(load: (bytes: Uint8Array) => RAPIER.World, pauses: boolean): Promise<void> {
  let memory: WebAssembly.Memory;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memory = made.instance?.exports.memory ?? memory;
    return made;
  };
  const { id, version, input, setup, init, tick, outcome, resources } = pile;
  const physics = { ...resources.physics, load };
  const game = await prepare(defineGame({ id, version, input, setup, init, tick, outcome, resources: { physics } }));
  const timeline = new Timeline(game, recordPile(game, 300));
  for (let done = 1; done <= RESTORES; done++) {
    timeline.at(done % 2 ? 240 : 180);
    if (pauses) await setImmediate();
    if (done === 1000 || done % (RESTORES / 5) === 0)
      console.log(
        `${done} restores: WebAssembly ${megabytes(memory.buffer.byteLength)} MB, process ${megabytes(process.memoryUsage.rss())} MB`,
      );
  }
}

const PARTS = {
  speed,
  loads,
  usual: () => restores(RAPIER.World.restoreSnapshot, true),
  unpaused: () => restores(RAPIER.World.restoreSnapshot, false),
  freeing: () => restores(loadAndFree, false),
};
await PARTS[process.argv[2] ?? 'speed']();
