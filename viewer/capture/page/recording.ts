import { LIMITS } from '../../../engine/base/index.ts';
import { type CommandEntry, maxInputs, type Replay, sizeOfCommands } from '../../../engine/replay/index.ts';
import { AT_REST, type Axes, DEFINE, Dictionary, type Entry } from '../entries.ts';
import { AXES, usualMs } from '../header.ts';

export type Ending = NonNullable<Replay['ending']>;

export interface Destination {
  /** Takes the ticks after `savedTick`, or the whole file. Later play does not change them. */
  save(log: Replay, savedTick: number | undefined): void;
  onEnd(ending: Ending): void;
}

const TICK_RATES = [60, 75, 90, 120, 144, 165, 240];
/** The screen's rate is judged from this many frames, before the header is written. */
const MEASURED_FRAMES = 30;
const MAX_UNSAVED_MS = 1000;
const MAX_MESSAGE_LENGTH = 2000;

/** Writes a page's log, a whole tick at a time. */
export class Recording {
  private readonly log: Replay;
  private readonly destination: Destination;
  private readonly dictionary = new Dictionary();
  private readonly firstFrames: number[] = [];
  private axes: Axes;
  private entries: Entry[] = [];
  private commands: CommandEntry[] = [];
  private commandBytes: number;
  private checkpoint: number;
  private savedTick: number | undefined;
  private unsavedMs = 0;

  /** `past` has the checkpoints of whole seconds only. `checkpoint` is that of its last tick. */
  constructor(past: Replay, checkpoint: number, destination: Destination) {
    this.log = past;
    this.checkpoint = checkpoint;
    this.destination = destination;
    this.axes = { ...AT_REST, ...past.inputs.at(-1)?.axes };
    this.commandBytes = sizeOfCommands(past.commands);
    for (const command of past.commands) this.dictionary.learn(command);
  }

  /** The next frame's length, if the screen keeps its rate. */
  get usualMs(): number {
    return usualMs(this.log.ticks + 1, this.log.tickRate);
  }

  add(entry: Entry): void {
    this.entries.push(entry);
  }

  /** A fact for those who read the file. A replay does not act on it. */
  note(name: string, ...args: unknown[]): void {
    this.commands.push({ tick: this.log.ticks + 1, name, args });
  }

  /** Returns false, and logs nothing, if the tick would pass one of the file's limits. */
  endTick(ms: number, checkpoint: number): boolean {
    const { log } = this;
    const isMeasuring = this.savedTick === undefined && !log.parent && log.ticks < MEASURED_FRAMES;
    // A run of one length is not broken for the frames on which that happens to be the usual one.
    const isUsual = !isMeasuring && ms === this.usualMs && ms !== this.axes.ms;
    const axes = { ...this.axes, ms: isUsual ? 0 : ms };
    const defined = this.dictionary.pack(this.entries, axes);
    if (defined) this.note(DEFINE, ...defined);
    this.commandBytes += sizeOfCommands(this.commands);
    if (
      log.ticks >= LIMITS.ticks ||
      log.inputs.length >= maxInputs(AXES) ||
      log.commands.length + this.commands.length > LIMITS.commands ||
      this.commandBytes > LIMITS.commandBytes
    )
      return false;

    const tick = ++log.ticks;
    const names = Object.keys(axes) as (keyof Axes)[];
    if (names.some((name) => axes[name] !== this.axes[name])) log.inputs.push({ tick, player: 0, held: [], axes });
    log.commands.push(...this.commands);
    this.axes = axes;
    this.entries = [];
    this.commands = [];
    this.checkpoint = checkpoint;
    if (isMeasuring) this.measure(ms);
    if (tick % log.tickRate === 0) log.checkpoints.push(checkpoint);
    this.unsavedMs += ms;
    if (this.unsavedMs >= MAX_UNSAVED_MS) this.save();
    return true;
  }

  /** What has come since the last whole tick is left out. */
  end(reason: 'over' | 'quit', message?: string): void {
    const ending = message ? { reason, message: message.slice(0, MAX_MESSAGE_LENGTH) } : { reason };
    this.log.ending = ending;
    this.save();
    this.destination.onEnd(ending);
  }

  save(): void {
    const { log, savedTick } = this;
    if (log.ticks === (savedTick ?? 0) && !log.ending) return;
    const checkpoints = log.checkpoints.concat(log.ticks % log.tickRate === 0 ? [] : this.checkpoint);
    this.savedTick = log.ticks;
    this.unsavedMs = 0;
    this.destination.save({ ...log, checkpoints }, savedTick);
  }

  /** Loading makes some frames late, so only those near the median count. */
  private measure(ms: number): void {
    if (this.firstFrames.push(ms) < MEASURED_FRAMES) return;
    const median = this.firstFrames.sort((a, b) => a - b)[MEASURED_FRAMES / 2]!;
    const usual = this.firstFrames.filter((length) => Math.abs(length - median) <= 1);
    const rate = (1000 * usual.length) / usual.reduce((sum, length) => sum + length);
    const tickRate = TICK_RATES.reduce((best, next) => (Math.abs(next - rate) < Math.abs(best - rate) ? next : best));
    Object.assign(this.log, { tickRate });
  }
}
