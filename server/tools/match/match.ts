import { equal } from '../../../engine/diff/index.ts';
import type { Game, Outcome } from '../../../engine/game/index.ts';
import { type DesyncReport, type MatchOptions, openMatch } from '../../../engine/net/index.ts';
import { createRandom } from '../../../engine/numbers/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import { checkBot, verify } from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';
import { type Fault, faultOf } from '../tasks.ts';
import { type ClientOptions, SimulatedClient } from './client.ts';
import { SimulatedServer } from './server.ts';
import type { Conditions } from './stream.ts';
import { VirtualTime } from './virtual-time.ts';

export interface SimulatedMatch
  extends Omit<Conditions, 'latency'>,
    Pick<MatchOptions, 'seed' | 'setup' | 'cartridge'>,
    Pick<ClientOptions, 'bot' | 'onEvents'> {
  /** A round trip for each seat, in milliseconds. The last also serves the seats after it. */
  readonly latency: readonly number[];
  /** The most ticks to play. */
  readonly ticks: number;
  /** Now and then a tab is hidden, a connection is lost, a page is reloaded or the server is restarted. */
  readonly outages?: boolean;
  /** Lets a test arrange events of its own before the match begins. */
  arrange?(stage: Stage): void;
}

export interface Stage {
  readonly time: VirtualTime;
  readonly server: SimulatedServer;
  readonly clients: readonly SimulatedClient[];
}

/** Each is a load of its own, as it would be on separate machines. */
export interface MatchGames {
  readonly players: readonly Game[];
  readonly referee: Game;
  readonly verifier: Game;
}

export interface PlayerResult {
  readonly rollbacks: number;
  readonly meanDepth: number;
  readonly deepestRollback: number;
  readonly stalledTicks: number;
  readonly filledInputs: number;
  readonly pingMilliseconds: number;
}

export interface MatchResult {
  readonly replay: Replay;
  readonly outcome: Outcome | null;
  readonly players: readonly PlayerResult[];
  readonly desyncs: readonly DesyncReport[];
  readonly fault?: Fault;
  /** All that went wrong, in words. With none, the replay verifies to the state that every player ended on. */
  readonly problems: readonly string[];
}

const MEAN_OUTAGE_GAP_MILLISECONDS = 5000;
const MAX_OUTAGE_MILLISECONDS = 5000;
const LAST_WORD_MILLISECONDS = 5000;

/** Lets bots play a match through the real relay, over a simulated network. The same seed gives the same match. */
export function simulateMatch(games: MatchGames, options: SimulatedMatch): MatchResult {
  const { seed, setup, cartridge, bot, ticks, latency } = options;
  checkBot(games.referee, bot);
  const opening = openMatch(games.referee, {
    seed,
    setup,
    cartridge,
    players: games.players.length,
    playedBy: { bot },
  });
  const time = new VirtualTime();
  const server = new SimulatedServer(time, games.referee, opening, ticks);
  const clients = games.players.map(
    (game, seat) =>
      new SimulatedClient(time, server, { ...options, game, seat, latency: latency[seat] ?? latency.at(-1)! }),
  );
  const stage = { time, server, clients };
  try {
    if (options.outages) planOutages(stage, seed);
    options.arrange?.(stage);
    const isOver = (): boolean =>
      server.stored.ending !== undefined && (server.isStuck || clients.every(({ isDone }) => isDone));
    time.runUntil(isOver);
    // A player's last checkpoint may still be on its way, and wrong.
    const heardAt = time.now + LAST_WORD_MILLISECONDS;
    time.runUntil(() => time.now >= heardAt && isOver());
    server.stop();
    return judge(games.verifier, stage);
  } finally {
    for (const { player } of clients) player.dispose();
  }
}

function planOutages({ time, server, clients }: Stage, seed: number): void {
  const random = createRandom(seed, 'outages');
  const outages = [
    (client: SimulatedClient, length: number) => client.hide(length),
    (client: SimulatedClient, length: number) => client.goOffline(length),
    (client: SimulatedClient, length: number) => client.reload(length, random.chance(0.5)),
    (_: SimulatedClient, length: number) => {
      if (!server.isUp) return;
      server.stop();
      time.after(length, () => server.start());
    },
  ];
  const planNext = (): void =>
    time.after(random.range(0, 2 * MEAN_OUTAGE_GAP_MILLISECONDS), () => {
      if (server.stored.ending) return;
      outages[random.weighted([3, 3, 3, 1])]!(random.pick(clients), random.range(0, MAX_OUTAGE_MILLISECONDS));
      planNext();
    });
  planNext();
}

function judge(game: Game, { server, clients }: Stage): MatchResult {
  const { stored: replay, desyncs } = server;
  const strays: number[] = [];
  const compare = (simulation: Simulation): void => {
    if (simulation.tick !== replay.ticks) return;
    clients.forEach(({ player, refusal }, seat) => {
      const ends = [player.confirmed, player.simulation];
      if (!refusal && !ends.every((end) => equal(end?.peekKeyframe(), simulation.peekKeyframe(), undefined, true)))
        strays.push(seat);
    });
  };
  const { outcome, desync, fault } = verify(game, replay, { onTick: compare });
  const stopped = replay.ending?.reason === 'quit' && replay.ending.message;
  const problems = [
    ...desyncs.map(({ message }) => message),
    ...clients.flatMap(({ refusal }, seat) => (refusal ? [`Player ${seat} was refused: ${refusal}`] : [])),
    ...(stopped ? [`The match stopped early. ${stopped}`] : []),
    ...(desync ? [`The replay desyncs at tick ${desync.tick}.`] : []),
    ...(fault ? [faultOf(fault).message] : []),
    ...strays.map((seat) => `Player ${seat} did not end on the replay's last state.`),
  ];
  const players = clients.map(({ stats: { rolledBackTicks, ...stats }, pingMilliseconds }, seat) => ({
    ...stats,
    meanDepth: rolledBackTicks / Math.max(1, stats.rollbacks),
    filledInputs: server.filledInputs[seat]!,
    pingMilliseconds,
  }));
  return { replay, outcome, players, desyncs, ...(fault && { fault: faultOf(fault) }), problems };
}
