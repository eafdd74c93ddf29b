// Each contender prepares what it is not timed on, and returns the work that is.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
import { produce } from 'immer';
import { engineOf, HOST_MODULES, openRules } from '../../../engine/game/index.ts';
import { createRandom, diff, readReplay, start, step, Timeline, verify } from '../../../engine/index.ts';
import { Cursor } from '../../../engine/run/cursor.ts';
import { Playback } from '../../../engine/run/playback.ts';
import { startUnfrozen } from '../../../engine/tick/start.ts';
import { Ticker } from '../../../engine/tick/ticker.ts';
import { BUNDLE_PREFIX } from '../../../server/cartridges/cartridge.ts';

export interface Bout {
  contender: keyof typeof CONTENDERS;
  /** Paths of a cartridge's rules and of a replay. */
  rules: string;
  log: string;
  /** Of the last world, which every contender must reach. */
  worldHash: number;
  otherRules?: string;
  otherLog?: string;
}

const loadRules = (file: string) =>
  openRules(runInThisContext(readFileSync(file, 'utf8').slice(BUNDLE_PREFIX.length)), file, HOST_MODULES);
const loadLog = (file: string) => readReplay(readFileSync(file)).replay;

/** The log already decoded into each tick's inputs and commands. */
function prepare({ rules, log }: Bout) {
  const [game, replay] = [loadRules(rules), loadLog(log)];
  const begin = () => {
    const { state } = startUnfrozen(game, replay, engineOf());
    return { world: state.world, ticker: new Ticker(game, state, engineOf()) };
  };
  const cursor = new Cursor(game, replay, 0, begin().ticker.context.inputs);
  const ticks = Array.from({ length: replay.ticks }, () => {
    cursor.next();
    return { inputs: cursor.inputs, commands: cursor.commands };
  });
  return { game, replay, begin, ticks };
}

/** immer neither drafts nor freezes an instance of a class, so a move changes the world in it directly. */
class Box {
  constructor(readonly world: unknown) {}
}

/** Each tick is one move of boardgame.io's reducer. `G` is its name for a game's state. */
function boardgame(bout: Bout, wrap, unwrap) {
  const { CreateGameReducer, InitializeGame } = createRequire(import.meta.url)('boardgame.io/internal');
  const { begin, ticks } = prepare(bout);
  return () => {
    const { world, ticker } = begin();
    const game = {
      disableUndo: true,
      setup: () => wrap(world),
      moves: { tick: ({ G }, { inputs, commands }) => void ticker.run(unwrap(G), inputs, commands) },
    };
    const reduce = CreateGameReducer({ game });
    let state = InitializeGame({ game, numPlayers: 1 });
    for (const tick of ticks)
      state = reduce(state, { type: 'MAKE_MOVE', payload: { type: 'tick', args: [tick], playerID: '0' } });
    return { world: unwrap(state.G) };
  };
}

function divergence(a, b) {
  return () => {
    const { tick } = diff(a, b);
    if (tick === null || tick < a.replay.ticks * 0.98) throw new Error(`The runs part at ${tick}, not near the end.`);
  };
}

export const CONTENDERS = {
  /** The game's rules and Retick's statechart runner on one mutable world, with nothing checked or hashed. */
  rules(bout: Bout) {
    const { begin, ticks } = prepare(bout);
    return () => {
      const { world, ticker } = begin();
      for (let index = 0; index < ticks.length; index++) ticker.run(world, ticks[index].inputs, ticks[index].commands);
      return { world };
    };
  },

  verify({ rules, log }: Bout) {
    const [game, bytes] = [loadRules(rules), readFileSync(log)];
    return () => {
      if (!verify(game, readReplay(bytes).replay).ok) throw new Error(`${log} does not verify.`);
    };
  },

  immer(bout: Bout) {
    const { begin, ticks } = prepare(bout);
    return () => {
      let { world, ticker } = begin();
      for (const { inputs, commands } of ticks)
        world = produce(world, (draft) => void ticker.run(draft, inputs, commands));
      return { world };
    };
  },

  step(bout: Bout) {
    const { game, replay, ticks } = prepare(bout);
    return () => {
      let { state } = start(game, replay);
      for (const { inputs, commands } of ticks) state = step(game, state, inputs, { commands }).state;
      return { world: state.world };
    };
  },

  'boardgame.io': (bout: Bout) =>
    boardgame(
      bout,
      (world) => world,
      (G) => G,
    ),

  'boardgame.io in place': (bout: Bout) =>
    boardgame(
      bout,
      (world) => ({ box: new Box(world) }),
      (G) => G.box.world,
    ),

  index({ rules, log }: Bout) {
    const [game, replay] = [loadRules(rules), loadLog(log)];
    return () => new Timeline(game, replay).index();
  },

  /** Gives each seek's time, and that of playing from the start to the same ticks' 95th percentile. */
  seek({ rules, log }: Bout) {
    const [game, replay] = [loadRules(rules), loadLog(log)];
    const timeline = new Timeline(game, replay);
    timeline.index();
    const random = createRandom(1);
    const time = (work) => {
      const began = performance.now();
      work();
      return performance.now() - began;
    };
    return () => {
      const ticks = Array.from({ length: 400 }, () => random.int(0, replay.ticks));
      const high = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)];
      const seekMilliseconds = high(ticks.map((tick) => time(() => timeline.seek(tick))));
      const fromStartMilliseconds = time(() => Playback.start(game, replay).runTo(high(ticks)));
      return { seekMilliseconds, fromStartMilliseconds };
    };
  },

  'diff of two logs'({ rules, log, otherLog }: Bout) {
    const game = loadRules(rules);
    return divergence({ game, replay: loadLog(log) }, { game, replay: loadLog(otherLog) });
  },

  'diff of two cartridges'({ rules, otherRules, log }: Bout) {
    const replay = loadLog(log);
    return divergence({ game: loadRules(rules), replay }, { game: loadRules(otherRules), replay });
  },
};
