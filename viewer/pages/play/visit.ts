import type { ReactiveControllerHost } from 'lit';
import { messageOf } from '../../../engine/base/index.ts';
import { presenceCommand, seatsOf } from '../../../engine/game/index.ts';
import { deflate, type Replay } from '../../../engine/replay/index.ts';
import { type Recorder, recordBranch } from '../../../engine/run/index.ts';
import type { DailySeed, GameInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { startRecorder } from '../../client/begin-run.ts';
import { playerName } from '../../ui/name-field.ts';
import { seatCounts } from '../../ui/seats-field.ts';
import type { CapturedOrigin } from './captured-play.ts';
import { type CartridgeInPlay, loadForPlay } from './cartridge-in-play.ts';
import type { Challenge } from './challenge.ts';
import { followGame } from './follow-game.ts';
import { inheritedSetup } from './inheritance-field.ts';
import { loadParent } from './parent.ts';
import { loadLinkedRun, loadPastRuns, type OwnRun, pastRunOf } from './past-runs.ts';
import type { Race } from './race/race.ts';
import { beginRun, type Run } from './run.ts';
import type { Choices } from './setup-form.ts';
import { absentAt, type BranchPoint, branchTick, findBranchPoint } from './take-over.ts';

export interface Origin extends BranchPoint {
  readonly id: string;
  readonly title: string;
  /** It is the end of the player's own run, and not a moment to try again and again. */
  readonly isResume: boolean;
}

const DAILY_WAIT_MILLISECONDS = 3000;

/** One visit to a game: its cartridge, the present run, and what the next run will be made from. */
export class Visit {
  /** The server's latest word on the game. A take-over does without. */
  info: GameInfo | undefined;
  cartridge: CartridgeInPlay | undefined;
  /** Stands in for all the rest if the game is a captured one. */
  captured: HTMLElement | undefined;
  origin: Origin | undefined;
  /** The run to beat, and the present run's race against it. */
  challenge: Challenge | undefined;
  race: Race | undefined;
  /** The run to beat was played under an earlier rules version than today's. */
  hasNewerRules: boolean | undefined;
  daily: DailySeed | undefined;
  /** How far the replay has been played towards the take-over, from 0 to 1. */
  progress: number | undefined;
  pastRuns: readonly OwnRun[] = [];
  /** The number of players that was asked for, which the game may not allow. */
  players: number | undefined;
  run: Run | undefined;
  /** Why there is nothing to play. */
  failure: string | undefined;
  /** Why the latest try to begin a run failed. */
  refusal: string | undefined;
  private readonly host: ReactiveControllerHost;
  private readonly readChoices: () => Promise<Choices>;
  private readonly left = new AbortController();
  /** A newer cartridge, loaded and waiting for the next run. */
  private nextCartridge: CartridgeInPlay | undefined;

  constructor(host: ReactiveControllerHost, readChoices: () => Promise<Choices>) {
    this.host = host;
    this.readChoices = readChoices;
  }

  get hasNewerCode(): boolean {
    return this.nextCartridge !== undefined;
  }

  /** How many will play the next run. */
  get seated(): number {
    const { seats } = this.cartridge!.game;
    return seatCounts(seats).find((count) => count === this.players) ?? seats.min;
  }

  async open(game: string, query: URLSearchParams): Promise<void> {
    const from = query.get('from');
    const rival = query.get('race');
    this.players = Number(query.get('players'));
    try {
      if (from) await this.openBranch(game, from, query.get('t'));
      else if (rival) await this.openRace(game, rival);
      else {
        if (query.has('daily')) this.daily = await api().getDailySeed(game);
        await this.openGame(game, query.get('inherit'));
      }
      if (!this.captured) await this.begin();
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.host.requestUpdate();
  }

  leave(): void {
    this.left.abort();
    this.run?.session.close();
    this.race?.dispose();
    this.cartridge?.speaker.stop();
  }

  /** Puts a new run in place of the present one, which goes on if the game refuses the setup. */
  async begin(): Promise<void> {
    const previous = this.run?.session;
    // The heirs of a run that the server refused could not be ranked.
    if (previous?.game.inherit && !this.run?.upload.isLost) this.remember(pastRunOf(previous.recorder, this.pastRuns));
    if (this.nextCartridge) {
      previous?.close();
      this.run = undefined;
      this.cartridge = this.nextCartridge;
      this.nextCartridge = undefined;
    }
    this.host.requestUpdate();
    try {
      const startRace = await this.challenge?.prepare();
      const recorder = await this.makeRecorder(this.cartridge!);
      if (this.left.signal.aborted) return recorder.dispose();
      this.run?.session.close();
      this.run = beginRun(recorder, () => this.host.requestUpdate(), this.origin?.id);
      this.race?.dispose();
      this.race = startRace?.(this.run.session);
      // Everyone is at this keyboard now, also whoever was late or away in the online match that it plays on from.
      for (const player of this.origin ? absentAt(this.origin) : [])
        this.run.session.queue(presenceCommand({ tick: recorder.ticks + 1, player, status: 'here' }));
      this.refusal = undefined;
    } catch (error) {
      // A run that is only ready would start with choices other than those on show.
      if (previous?.phase === 'ready') previous.isBlocked = true;
      this.refusal = messageOf(error);
    }
    this.host.requestUpdate();
  }

  /** Makes the run ready afresh after a change, unless it is under way. */
  async refresh(): Promise<void> {
    if (!this.run || this.run.session.phase === 'ready') await this.begin();
  }

  private async makeRecorder({ game: used, info, freshGame }: CartridgeInPlay): Promise<Recorder> {
    const name = playerName();
    const options = { cartridge: info.hash, deflate, meta: name ? { playerName: name } : undefined };
    if (this.origin) return recordBranch(used, this.origin.parent, this.origin.keyframe, options);
    const game = await freshGame();
    if (this.challenge) {
      const { seed, setup, engine } = this.challenge.rival.replay;
      return startRecorder(game, {
        ...options,
        seed,
        setup,
        engine,
        players: seatsOf(game, this.challenge.rival.replay),
      });
    }
    const { setup, seed = await this.dailySeed(game.id) } = await this.readChoices();
    // Everyone plays the daily seed in the same world, so nobody brings a past to it.
    const inherited = game.inherit && inheritedSetup(game.inherit, this.daily ? [] : this.pastRuns);
    return startRecorder(game, { ...options, seed, players: this.seated, setup: { ...setup, ...inherited } });
  }

  /** A page may stay open past midnight. Without a connection it keeps the seed that it has. */
  private async dailySeed(game: string): Promise<number | undefined> {
    if (this.daily && Date.now() >= Date.parse(this.daily.endsAt)) {
      const client = api({ signal: AbortSignal.timeout(DAILY_WAIT_MILLISECONDS) });
      this.daily = await client.getDailySeed(game).catch(() => this.daily);
    }
    return this.daily?.seed;
  }

  private async openRace(game: string, id: string): Promise<void> {
    const { openChallenge } = await import('./challenge.ts');
    const [challenge, info] = await Promise.all([
      openChallenge(game, id, this.left.signal),
      // The server may hold the replay's cartridge without offering its game.
      api()
        .getGame(game)
        .catch(() => undefined),
    ]);
    this.challenge = challenge;
    this.hasNewerRules = info && info.cartridge.version > challenge.cartridge.info.version;
    this.cartridge = challenge.cartridge;
  }

  private remember(runs: readonly OwnRun[]): void {
    const fresh = runs.filter((run) => !this.pastRuns.some(({ replay }) => replay === run.replay));
    this.pastRuns = [...this.pastRuns, ...fresh];
  }

  private async openGame(id: string, linkedId: string | null): Promise<void> {
    this.info = await api().getGame(id);
    if (this.info.cartridge.captured) return this.openCaptured(this.info);
    const cartridge = await loadForPlay(this.info.cartridge);
    if (cartridge.game.inherit) this.pastRuns = await loadPastRuns(id);
    if (cartridge.game.inherit && linkedId) {
      const linked = await loadLinkedRun(id, linkedId);
      this.pastRuns = [...this.pastRuns.filter(({ replay }) => replay !== linked.replay), linked];
    }
    this.cartridge = cartridge;
    void followGame(id, this.left.signal, (info) => this.hear(info));
  }

  private async openBranch(game: string, id: string, t: string | null): Promise<void> {
    const { signal } = this.left;
    const { replay, title, gameTitle, isOwn, cartridge: info } = await loadParent(id, signal);
    if (replay.game !== game) throw new Error(`This is a replay of ${replay.game}, not of ${game}.`);
    if (!info) throw new Error(`This server lacks rules version ${replay.version} of ${game}.`);
    if (info.captured) {
      const origin = { id, title, replay: replay as Replay, tick: branchTick(replay, t) };
      return this.openCaptured({ id: game, title: gameTitle, cartridge: info }, origin);
    }
    const cartridge = await loadForPlay(info);
    const report = (share: number): void => {
      this.progress = share;
      this.host.requestUpdate();
    };
    const point = await findBranchPoint(cartridge.game, replay, t, report, signal);
    this.origin = { ...point, id, title, isResume: isOwn && point.keyframe.state.tick === replay.ticks };
    this.cartridge = cartridge;
  }

  private async openCaptured(
    game: Pick<GameInfo, 'id' | 'title' | 'cartridge'>,
    origin?: CapturedOrigin,
  ): Promise<void> {
    const { CapturedPlay } = await import('./captured-play.ts');
    const { id, title, cartridge } = game;
    this.captured = Object.assign(new CapturedPlay(), { game: { ...cartridge, id, title }, info: this.info, origin });
  }

  private async hear(info: GameInfo): Promise<void> {
    this.info = info;
    if (JSON.stringify(info.cartridge) !== JSON.stringify((this.nextCartridge ?? this.cartridge)?.info)) {
      this.nextCartridge = await loadForPlay(info.cartridge).catch((error) => {
        this.info = { ...info, buildError: messageOf(error) };
        return undefined;
      });
      if (this.nextCartridge) await this.refresh();
    }
    this.host.requestUpdate();
  }
}
