import { RetickError } from '../../../engine/base/index.ts';
import type { Game, GameEvent, Outcome, State } from '../../../engine/game/index.ts';
import { completeInput, PLAY_MODULES, prepare, readMachines } from '../../../engine/game/index.ts';
import type { DesyncReport } from '../../../engine/net/index.ts';
import { ownerLink } from '../../../server/protocol/claims.ts';
import { RoomClient } from '../../../server/protocol/room-client.ts';
import type { ReplayInfo, RoomLink } from '../../../server/protocol/types.ts';
import { runFrames } from '../frames.ts';
import { holdWhilePressed, listenToPointer } from '../input/pointer.ts';
import type { Cartridge, PlayFrame, PlayOptions, RunOptions } from '../play-options.ts';
import { siteSecret } from '../site-secret.ts';
import type { MatchSession } from './match-session.ts';
import { type RoomPhase, RoomVisit, type Seat } from './room-visit.ts';

export interface NewRoomOptions
  extends Pick<RunOptions, 'seed' | 'setup'>,
    Pick<PlayOptions, 'server' | 'uploadToken'> {
  /** How many seats the room has, from 2 to 8, as far as the game allows. */
  readonly players: number;
}

export interface RoomOptions<World = unknown> extends Pick<PlayOptions, 'server' | 'element' | 'size'> {
  /** What the others see this player as. */
  readonly name?: string;
  /** Called on every frame of the screen, once a match has begun. If it throws, the match goes on. */
  onFrame?(frame: PlayFrame<World>, room: Room<World>): void;
  /** Called when the phase, a seat or the verdict changes. */
  onChange?(room: Room<World>): void;
}

/**
 * Makes a room for this game. Put its `id` in a link to your page, and call `joinRoom` there.
 *
 * @example const { id } = await createRoom(cartridge, { players: 2 });
 */
export async function createRoom<World>(cartridge: Cartridge<World>, options: NewRoomOptions): Promise<RoomLink> {
  const { players, seed, setup, uploadToken } = options;
  const client = new RoomClient({ origin: serverOf(cartridge, options), uploadToken });
  return client.createRoom({ game: rulesOf(cartridge).id, cartridge: cartridge.hash, players, seed, setup });
}

/**
 * Takes the next free seat in a room, or this tab's own after a reload. The match starts when all seats are taken.
 *
 * @example const room = await joinRoom(cartridge, id, { onFrame: ({ state }) => draw(state.world, room.seat) });
 */
export async function joinRoom<World>(
  cartridge: Cartridge<World>,
  id: string,
  options: RoomOptions<World> = {},
): Promise<Room<World>> {
  const origin = serverOf(cartridge, options);
  // A browser cannot read why a socket failed, but it can read why this did.
  await new RoomClient({ origin }).getRoom(id);
  return new Room(cartridge, origin, id, options);
}

function serverOf(
  cartridge: Pick<Cartridge, 'server'>,
  { server = cartridge.server }: Pick<PlayOptions, 'server'>,
): string {
  if (server) return server.replace(/\/+$/, '');
  throw new RetickError(
    'bad_usage',
    'Online play needs a server. Give retick/vite, or this call, the option `server`.',
  );
}

function rulesOf<World>({ rules }: Cartridge<World>): Game {
  return rules((name) => PLAY_MODULES[name]).default as Game;
}

/** This page's seat in a room. It stands for each match that is played there. */
export class Room<World = unknown> {
  readonly game: Game<World>;
  /** The state on screen, once a match has begun. A rollback may still change it. */
  state: State<World> | undefined;
  private readonly origin: string;
  private readonly options: RoomOptions<World>;
  private readonly visit: RoomVisit;
  /** What `hold` and `aim` were last told, which each match begins with. */
  private readonly held = new Set<string>();
  private readonly aims = new Map<string, number>();
  private shown: MatchSession | undefined;
  private devices: AbortController | undefined;

  /** @internal */
  constructor(cartridge: Cartridge<World>, origin: string, id: string, options: RoomOptions<World>) {
    this.game = rulesOf(cartridge) as Game<World>;
    this.origin = origin;
    this.options = options;
    this.visit = new RoomVisit({
      origin,
      id,
      cartridge: cartridge.hash,
      secret: siteSecret(this.game.id),
      isElsewhere: true,
      name: options.name,
      freshGame: () => prepare(rulesOf(cartridge)),
    });
    this.visit.addEventListener('change', () => {
      const { match } = this.visit;
      if (match !== this.shown) this.show(match);
      // Later, so that the page may call anything from there, and an error there cannot reach the match.
      setTimeout(() => options.onChange?.(this));
    });
  }

  get phase(): RoomPhase {
    return this.visit.phase;
  }

  /** This player's number in the game, from 0. */
  get seat(): number | undefined {
    return this.visit.room?.seat;
  }

  /** Null is a free seat. */
  get seats(): readonly (Seat | null)[] {
    return this.visit.seats;
  }

  /** The game's own `outcome`, on the ticks that no rollback can change. */
  get outcome(): Outcome | undefined {
    return this.visit.match?.outcome;
  }

  /** Why the room refused this player, or why the match ended early. */
  get problem(): string | undefined {
    return (this.visit.refusal ?? this.visit.match?.problem)?.message;
  }

  get desyncs(): readonly DesyncReport[] {
    return this.visit.match?.player.desyncs ?? [];
  }

  /** The match's replay, from the moment that it starts. */
  get link(): string | undefined {
    const replay = this.visit.match?.replay ?? this.visit.refusal?.replay;
    return replay && `${this.origin}/r/${replay}`;
  }

  /** The same page, for this player alone. It puts the match in their library in the viewer. */
  get ownerLink(): string | undefined {
    return this.visit.match && ownerLink(this.link!, this.visit.keys.claim);
  }

  get verdict(): ReplayInfo | undefined {
    return this.visit.verdict;
  }

  /** Presses or releases one of the game's buttons. */
  hold(button: string, isDown: boolean): void {
    completeInput(this.game.input, { [button]: 0 });
    if (isDown) this.held.add(button);
    else this.held.delete(button);
    this.shown?.input.hold(0, button, 'page', isDown);
  }

  aim(axis: string, value: number): void {
    completeInput(this.game.input, { [axis]: value });
    this.aims.set(axis, value);
    this.shown?.input.moveAxis(0, axis, value);
  }

  /** Holds a button for as long as a finger or the mouse presses the element. */
  bindButton(element: HTMLElement, button: string): void {
    completeInput(this.game.input, { [button]: 0 });
    holdWhilePressed(element, (finger, isDown) => this.shown?.input.hold(0, button, finger, isDown));
  }

  /** Plays a move as this seat's. It throws, and the match goes on, if the game refuses the name or the arguments. */
  move(name: string, ...args: unknown[]): void {
    this.shown?.command({ name, args, player: 0 });
  }

  rename(name: string): void {
    this.visit.rename(name);
  }

  /** Votes to play again, or with `false` takes the vote back. The next match starts when everyone has voted. */
  again(isWanted = true): void {
    this.visit.again(isWanted !== false);
  }

  /** Gives the seat up, and ends the frames and the input. */
  leave(): void {
    this.devices?.abort();
    this.visit.leave();
  }

  private show(match: MatchSession | undefined): void {
    const { element, size, onFrame } = this.options;
    this.shown = match;
    this.devices?.abort();
    if (!match) return;
    for (const button of this.held) match.input.hold(0, button, 'page', true);
    for (const [axis, value] of this.aims) match.input.moveAxis(0, axis, value);
    this.devices = new AbortController();
    let previous: State<World> | undefined;
    let hasCrashed = false;
    const stepped = (): void => {
      previous = match.state as State<World>;
    };
    const framed = (events: GameEvent[]): void => {
      const state = match.state as State<World>;
      this.state = state;
      if (previous?.tick !== state.tick - 1) previous = state;
      const { fraction } = match.player;
      try {
        onFrame?.({ state, previous, fraction, events, machines: readMachines(state.machines) }, this);
      } catch (error) {
        // A view that fails once tends to on every frame.
        if (!hasCrashed) reportError(error);
        hasCrashed = true;
      }
    };
    match.onRestart = () => this.again();
    if (element) listenToPointer(match, match.bindings, element, size, this.devices.signal);
    runFrames(match, match.bindings, { stepped, framed }, this.devices.signal);
  }
}
