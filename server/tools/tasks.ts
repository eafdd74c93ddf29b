// What the replay commands ask of a game. It runs in the pool, where a tick that never returns can be stopped.

import { RetickError, type RuleError } from '../../engine/base/index.ts';
import { type Divergence, findDivergence, type RunEnd, type Side, Walker } from '../../engine/diff/index.ts';
import type { GameEvent, Outcome, State } from '../../engine/game/index.ts';
import type { Replay, Script } from '../../engine/replay/index.ts';
import {
  type Desync,
  Playback,
  type Recording,
  type RecordOptions,
  record,
  seal,
  type Verdict,
  verify,
} from '../../engine/run/index.ts';
import type { TickMode } from '../../engine/tick/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { freshGame, loadGame, prepareGame } from '../cartridges/load.ts';
import { describeError } from '../cartridges/places.ts';
import type { Pictures } from '../headless/pictures.ts';
import { cartridgeOf, defineTask, type Task } from '../pool/task.ts';
import { findModuleState } from './module-state.ts';

/** A `RuleError` as plain data. Its message ends with the author's file and line, where those are known. */
export interface Fault {
  readonly tick: number;
  readonly message: string;
}

/** A log and the code to run it under. */
export interface Playable {
  readonly cartridge: Cartridge;
  readonly replay: Script;
}

export interface Recorded {
  readonly replay: Replay;
  readonly outcome: Outcome;
  readonly fault?: Fault;
}

export interface Verified extends Omit<Verdict, 'fault'> {
  readonly fault?: Fault;
  /** Set if the game was seen to keep state in its modules. */
  readonly moduleState?: string;
  readonly tickRate: number;
  /** Empty unless they were asked for. */
  readonly events: readonly GameEvent[];
}

export interface Compared extends Omit<Divergence, 'fault'> {
  readonly fault?: Fault & { readonly side: 'a' | 'b' };
  /** `state` means that events, length and outcome are the same. Null if nothing differs. */
  readonly kind: 'state' | 'behaviour' | null;
  /** How each side ends, if they differ. */
  readonly ends?: Readonly<Record<'a' | 'b', RunEnd>>;
  /** For a captured game. */
  readonly pictures?: Pictures;
}

const captured = () => import('./page-tasks.ts');

export function faultOf(error: RuleError): Fault {
  return { tick: error.tick, message: describeError(error) };
}

function recorded({ fault, ...rest }: Recording): Recorded {
  return { ...rest, ...(fault && { fault: faultOf(fault) }) };
}

export const recordTask: Task<{ cartridge: Cartridge; options: RecordOptions }, Recorded> = defineTask(
  import.meta.url,
  'recordTask',
  async ({ cartridge, options }) =>
    recorded(record(await freshGame(cartridge), { ...options, cartridge: cartridge.hash })),
  { cartridgeOf, load: async () => (await captured()).record },
);

export const sealTask: Task<Playable, Recorded> = defineTask(
  import.meta.url,
  'sealTask',
  async ({ cartridge, replay }) =>
    recorded(seal(await freshGame(cartridge), replay, { cartridge: cartridge.hash, checkEveryTick: false })),
);

export const verifyTask: Task<Playable & { engine?: TickMode; keepEvents?: boolean }, Verified> = defineTask(
  import.meta.url,
  'verifyTask',
  async ({ cartridge, replay, engine, keepEvents }) => {
    const game = await (engine === 'immer' ? prepareGame(loadGame(cartridge)) : freshGame(cartridge));
    const batches: (readonly GameEvent[])[] = [];
    const onEvents = keepEvents ? (events: readonly GameEvent[]) => void batches.push(events) : undefined;
    const verdict = verify(game, replay, { engine, onEvents, distrusts: replay.cartridge !== cartridge.hash });
    return {
      ...verdict,
      fault: verdict.fault && faultOf(verdict.fault),
      moduleState: await findModuleState(cartridge, game, replay, verdict),
      tickRate: game.tickRate,
      events: batches.flat(),
    };
  },
  { cartridgeOf, load: async () => (await captured()).verify },
);

export const stateTask: Task<Playable & { tick: number }, { state: Partial<State>; desync?: Desync }> = defineTask(
  import.meta.url,
  'stateTask',
  async ({ cartridge, replay, tick }) =>
    Playback.start(await freshGame(cartridge), replay).once((playback) => {
      const { simulation } = playback;
      while (!playback.audit() && simulation.tick < tick) playback.next();
      if (simulation.tick < tick)
        throw new RetickError('bad_usage', `There is no tick ${tick}: the game is over at tick ${simulation.tick}.`);
      const { savedResources: _, ...state } = playback.checked(() => simulation.snapshot());
      return { state, desync: playback.desync };
    }),
  { cartridgeOf, load: async () => (await captured()).state },
);

export const diffTask: Task<{ a: Playable; b: Playable; ignore?: readonly string[] }, Compared> = defineTask(
  import.meta.url,
  'diffTask',
  ({ a, b, ignore }) => compare(a, b, ignore, a.cartridge.hash === b.cartridge.hash),
  { cartridgeOf: ({ a }) => a.cartridge, load: async () => (await captured()).diff },
);

async function compare(
  a: Playable,
  b: Playable,
  ignore: readonly string[] | undefined,
  sameRules: boolean,
): Promise<Compared> {
  const sideOf = async ({ cartridge, replay }: Playable): Promise<Side> => ({
    game: await freshGame(cartridge),
    replay,
  });
  const walker = new Walker(await sideOf(a), await sideOf(b), { ignore, sameRules });
  const compared = walker.once(walk);
  // B took over A's state but not what the game keeps in its modules, so it may have to play those ticks itself.
  return sameRules && !compared.same && walker.b.playback?.desync ? compare(a, b, ignore, false) : compared;
}

function walk(walker: Walker): Compared {
  const { fault, ...divergence } = findDivergence(walker);
  if (divergence.tick === null) return { ...divergence, kind: null };
  const { alike, ends } = walker.playOn(divergence.tick);
  return {
    ...divergence,
    ...(fault && { fault: { side: fault.side, ...faultOf(fault.error) } }),
    kind: alike && !fault ? 'state' : 'behaviour',
    ends,
  };
}
