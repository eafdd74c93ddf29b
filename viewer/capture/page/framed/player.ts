import { indexAfter, logBetween, type Replay } from '../../../../engine/replay/index.ts';
import { AT_REST, type Axes, Dictionary, type Entry, unpack } from '../../entries.ts';
import { type Size, usualMs } from '../../header.ts';
import type { Extension } from '../../messages.ts';
import { real } from '../real.ts';
import type { Runtime } from '../runtime.ts';
import type { Job } from '../steps.ts';
import type { ReplayedReads } from './replayed-reads.ts';

/** How long a replay waits for one of the game's files. Once it has gone wrong, it waits less. */
const MAX_WAIT_MS = 30_000;
const MAX_LATER_WAIT_MS = 500;

/** Feeds a log to the page. */
export class Player {
  readonly log: Replay;
  /** What the recording had and this run never got. */
  readonly missing: string[] = [];
  hasGoneWrong = false;
  private readonly runtime: Runtime<ReplayedReads>;
  private readonly resize: (size: Size) => Promise<void> | undefined;
  private readonly dictionary = new Dictionary();
  private axes: Axes = AT_REST;
  private next: Entry[] | undefined;

  constructor(runtime: Runtime<ReplayedReads>, log: Replay, resize: Player['resize']) {
    this.runtime = runtime;
    runtime.readLog = (key, get) => runtime.reads.replayed(key, get);
    this.log = log;
    this.resize = resize;
    for (const command of log.commands) this.dictionary.learn(command);
    // What the page reads while it is parsed belongs to the first tick.
    if (log.ticks > 0) this.next = this.begin();
  }

  extend({ inputs, commands, checkpoints, ticks }: Extension): void {
    for (const input of inputs) this.log.inputs.push(input);
    for (const command of commands) {
      this.log.commands.push(command);
      this.dictionary.learn(command);
    }
    Object.assign(this.log, { ticks, checkpoints });
  }

  *tick(): Job {
    const { runtime } = this;
    const entries = this.next ?? this.begin();
    this.next = undefined;
    for (const entry of entries) {
      const [kind, data] = entry;
      if (kind === 'read') continue;
      if (kind === 'came') yield* this.waitFor(data);
      if (kind === 'event' && data.size) yield this.resize({ width: data.size[0], height: data.size[1] });
      runtime.enter(entry);
      yield;
    }
    yield* runtime.frame(this.axes.ms || usualMs(runtime.tick + 1, this.log.tickRate));
  }

  /** The log up to here, for a branch to go on from. */
  past(): Replay {
    const { ending: _, checkpoints, ...log } = this.log;
    const { tick } = this.runtime;
    const wholeSeconds = checkpoints.slice(0, Math.floor(tick / log.tickRate) + 1);
    return { ...log, ...logBetween(log, 0, tick), ticks: tick, checkpoints: wholeSeconds };
  }

  private begin(): Entry[] {
    const { inputs } = this.log;
    const tick = this.runtime.tick + 1;
    const before = this.axes;
    this.axes = { ...AT_REST, ...inputs[indexAfter(inputs, tick) - 1]?.axes };
    const entries = unpack(this.dictionary, this.axes, before);
    if (!entries) throw new Error(`This replay is damaged: tick ${tick} names entries that it never defined.`);
    this.runtime.reads.expect(entries);
    return entries;
  }

  private *waitFor(number: number): Job {
    const { runtime } = this;
    const hasCome = (): boolean => runtime.arrived.some(([it]) => it === number);
    if (!hasCome() && runtime.awaited[number]) {
      yield new Promise<void>((resolve) => {
        real.setTimeout(resolve, this.hasGoneWrong ? MAX_LATER_WAIT_MS : MAX_WAIT_MS);
        runtime.onArrival = () => hasCome() && resolve();
      });
    }
    if (hasCome()) return;
    this.hasGoneWrong = true;
    this.missing.push(runtime.awaited[number]?.label ?? 'a file that the recorded game asked for');
  }
}
