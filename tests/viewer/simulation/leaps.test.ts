import { expect, test } from 'vitest';
import { pack, unpack } from '../../../engine/base/index.ts';
import { defineGame, encodeReplay, type Game, Timeline } from '../../../engine/index.ts';
import { Playback, saveKeyframe, stringifyKeyframe } from '../../../engine/run/index.ts';
import { type Host, SimulationClient } from '../../../viewer/simulation/client.ts';
import { SimulationHost } from '../../../viewer/simulation/host.ts';
import climb from '../../support/climb.ts';
import { play } from '../../support/sessions.ts';

const { replay } = play({ seconds: 100 });
const straight = new Timeline(climb, replay);

function keyframeAt(tick: number, edit = (_: { state: { world: { coins: number } } }) => {}) {
  const saved = saveKeyframe(Playback.start(climb, replay).runTo(tick).simulation, replay.checkpoints[tick / 60]);
  const keyframe = unpack(saved.keyframe);
  edit(keyframe);
  return stringifyKeyframe({ ...saved, keyframe: pack(keyframe) });
}

/** Its first minute is slow until `hurry` is called, so that indexing is still far behind when a seek comes back. */
async function open(findKeyframe: (tick: number) => string, onTick = (_world, _tick: number) => {}) {
  let isSlow = true;
  const game = defineGame({
    ...climb,
    tick(world, context) {
      if (isSlow && context.tick < 1000) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      onTick(world, context.tick);
      climb.tick(world, context);
    },
  });
  const host = new SimulationHost(async () => game as Game) as unknown as Host;
  const client = await SimulationClient.over(host, { rules: '', file: encodeReplay(replay) }, () => {});
  client.findKeyframe = async (tick) => findKeyframe(tick);
  return { client, hurry: () => (isSlow = false) };
}

test('a seek starts from a stored keyframe, and the earlier events come afterwards', async () => {
  const { client, hurry } = await open((tick) => keyframeAt(tick - (tick % 1800)));
  const eventTick = straight.seek(6000) && straight.events.findLast(({ tick }) => tick < 5400)!.tick;
  for (const tick of [6000, 5400, eventTick, 1801, 5999]) {
    expect(await client.seek(tick)).toMatchObject({ state: straight.seek(tick), events: straight.eventsAt(tick) });
    expect(unpack((await client.host.tickRecord(tick)).before)).toEqual(straight.seek(tick - 1));
  }
  expect(client.progress.indexedTick).toBeLessThan(1000);
  hurry();
  await client.reach();
  expect(JSON.parse(await client.host.events(0, Infinity))).toEqual(straight.events);
  expect(client.progress.leaps).toEqual([]);
});

test.each([
  ['is missing', () => ''],
  ['is no keyframe', () => '<html>Log in</html>'],
  ['is cut short', () => keyframeAt(5400).slice(0, -40)],
  ['has another state', () => keyframeAt(5400, ({ state }) => state.world.coins++)],
  ['lacks its state', () => '{"tick":5400}'],
  ['lies after the tick', () => keyframeAt(5880)],
])('a keyframe that %s changes nothing', async (_, text) => {
  const { client, hurry } = await open(text);
  hurry();
  expect((await client.seek(5500))!.state).toEqual(straight.seek(5500));
});

test('nothing is shown from a keyframe past a checkpoint that fails, or once indexing has desynced', async () => {
  const cheatAt = (when: number) => (world, tick: number) => tick === when && world.coins++;
  const late = await open(() => keyframeAt(5400), cheatAt(5500));
  await late.client.seek(5450);
  await expect.poll(() => late.client.readyFrom(5450)).toBe(5460);
  late.hurry();

  const early = await open(() => keyframeAt(5400), cheatAt(900));
  expect((await early.client.seek(5450))!.outcome.score).toBe(straight.seek(5450).world.coins);
  early.hurry();
  await early.client.reach();
  expect((await early.client.seek(5450))!.outcome.score).toBe(straight.seek(5450).world.coins + 1);
});
