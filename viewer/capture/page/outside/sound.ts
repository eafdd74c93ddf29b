// Web Audio. The game sees a clock that follows the page's own, and its times are moved to the real one as it plays.

import type { Door } from '../door.ts';
import { files } from '../files.ts';
import { define, globals, type Loose, onCall, onGet, onNew, onSet } from '../patch.ts';
import { fire, intercept } from '../real.ts';
import { logged, repeated } from './promises.ts';

/** The two clocks may wander this far apart before they are matched again. Matching at each note would spoil the beat. */
const MAX_DRIFT_SECONDS = 0.1;
/** A replay falls silent this long after its last shown frame, as when it is paused. */
const QUIET_AFTER_SECONDS = 0.25;

interface Clock {
  time: number;
  state: string;
  /** Real time less the game's. */
  lead: number;
  volume: GainNode;
  /** Each is told how far the clock has moved. */
  followers: Set<(seconds: number) => void>;
}

export function patchSound(door: Door): void {
  if (!globals.AudioContext) return;
  const base: Loose = Object.getOwnPropertyDescriptors(BaseAudioContext.prototype);
  const { resume } = AudioContext.prototype;
  const { setValueAtTime, cancelScheduledValues } = AudioParam.prototype;
  const real = (context: BaseAudioContext, name: string): Loose => base[name].get.call(context);
  const clocks = new Map<AudioContext, Clock>();
  /** A parameter does not say whose it is, but a game reads the clock or makes a node just before it sets one. */
  let latest: Clock | undefined;
  const use = (context: AudioContext): Clock | undefined => (latest = clocks.get(context));
  const realTime = (time: number, clock = latest): number => time && Math.max(0, time + (clock?.lead ?? 0));

  onNew('AudioContext', ([options], make) => {
    let context: AudioContext | undefined;
    // Decoded sounds take the context's rate, which differs between machines.
    const sampleRate = door.read('sampleRate', () => {
      context = make();
      return context!.sampleRate;
    });
    context ??= make([{ ...options, sampleRate }]) as AudioContext;
    const made = context;
    const volume = define(new GainNode(made), { maxChannelCount: 2 });
    volume.connect(made.destination);
    const clock: Clock = {
      time: 0,
      state: door.read('audio', () => made.state),
      lead: 0,
      volume,
      followers: new Set(),
    };
    const changes = door.expect<string>('audio', (state) => setState(made, state));
    intercept(made, 'statechange', () => door.isLive && changes.received(real(made, 'state')));
    clocks.set(made, clock);
    return define(made, { destination: volume, baseLatency: 0.01, outputLatency: 0.02 });
  });

  function setState(context: AudioContext, state: string): void {
    const clock = clocks.get(context);
    if (!clock || clock.state === state) return;
    clock.state = state;
    fire(context, 'statechange');
  }

  const CONTEXT = 'BaseAudioContext';
  onGet(CONTEXT, 'currentTime', (context) => use(context)?.time ?? 0);
  onGet(CONTEXT, 'state', (context, state) => clocks.get(context)?.state ?? state());
  // Outside the DOM, listeners run in the order in which they were added, so this must come before the game's.
  const adopt = (node: Loose): AudioNode => {
    if (use(node.context)) intercept(node, 'ended');
    return node;
  };
  onCall(CONTEXT, 'createGain createOscillator createBufferSource createConstantSource', (_, make) => adopt(make()));
  onNew('OscillatorNode AudioBufferSourceNode ConstantSourceNode', (_, make) => adopt(make()));
  onCall('AudioContext', 'getOutputTimestamp', (context) => ({
    contextTime: context.currentTime,
    performanceTime: door.now,
  }));
  onCall('AudioContext', 'resume suspend close', async (context, change, _, name) => {
    setState(context, await logged(door, name, () => change().then(() => real(context, 'state'))));
  });
  onCall(CONTEXT, 'decodeAudioData', (context, decode, [data, onDecoded, onFailed]) => {
    const decoding = decode([data]);
    const decoded = repeated<AudioBuffer | undefined>(
      door,
      'sound',
      door.isLive ? decoding : decoding.catch(() => {}),
    ).then((buffer) => {
      // Decoders trim a sound differently, and the watcher's browser may lack this one.
      const length = door.read('sound', () => buffer?.length ?? 1);
      const { sampleRate } = context;
      return define(buffer ?? new AudioBuffer({ length, sampleRate }), { duration: length / sampleRate });
    });
    if (onDecoded || onFailed) decoded.then(onDecoded, onFailed ?? (() => {}));
    return decoded;
  });

  // The real value moves with the sound card's clock. The game reads back the last one that it asked for.
  const values = new WeakMap<AudioParam, number>();
  onGet('AudioParam', 'value', (parameter, value) => values.get(parameter) ?? value());
  onSet('AudioParam', 'value', (parameter, set, [value]) => {
    set();
    values.set(parameter, Math.fround(value));
  });
  const ramps =
    'setValueAtTime linearRampToValueAtTime exponentialRampToValueAtTime setTargetAtTime setValueCurveAtTime';
  onCall('AudioParam', ramps, (parameter, set, [value, time, ...rest]) => {
    values.set(parameter, Math.fround(value.length ? value[value.length - 1] : value));
    try {
      return set([value, realTime(time), ...rest]);
    } catch {
      // Whether two curves overlap depends on the real clock, so the game must not hear of it.
      return parameter;
    }
  });
  onCall('AudioParam', 'cancelScheduledValues cancelAndHoldAtTime', (_, cancel, [time]) => cancel([realTime(time)]));

  const plays = new WeakMap<AudioNode, { until: number; isSkipped: boolean }>();
  onCall('AudioScheduledSourceNode AudioBufferSourceNode', 'start', (source, start, [when = 0, offset = 0, length]) => {
    const clock = clocks.get(source.context);
    if (!clock) return start();
    const play = { until: Infinity, isSkipped: !door.isShown && !!source.buffer && !source.loop };
    if (!play.isSkipped) start([realTime(when, clock), offset, length]);
    plays.set(source, play);
    let played = 0;
    const follow = (seconds: number): void => {
      played += Math.max(0, Math.min(seconds, clock.time - when)) * (source.playbackRate?.value ?? 1);
      const whole = source.buffer && !source.loop ? source.buffer.duration - offset : Infinity;
      if (played < Math.min(whole, length ?? whole) && clock.time < play.until) return;
      clock.followers.delete(follow);
      // A replay may run far ahead of the real clock.
      if (!door.isLive && !door.isShown && !play.isSkipped) source.stop();
      fire(source, 'ended');
    };
    clock.followers.add(follow);
  });
  onCall('AudioScheduledSourceNode', 'stop', (source, stop, [when = 0]) => {
    const play = plays.get(source);
    if (!play) return stop();
    play.until = when;
    if (!play.isSkipped) stop([realTime(when, clocks.get(source.context))]);
  });

  // Emscripten's games mix their sound in this callback, which the browser would call between any two frames.
  onCall(CONTEXT, 'createScriptProcessor', (context, make, [size, , numberOfChannels = 2]) => {
    const clock = clocks.get(context);
    if (!clock) return make();
    const length = size || 2048;
    const { sampleRate } = context;
    const node: Loose = define(new GainNode(context), { bufferSize: length });
    node.addEventListener('audioprocess', (event: Event) => node.onaudioprocess?.(event));
    let playbackTime = clock.time + MAX_DRIFT_SECONDS;
    clock.followers.add(() => {
      for (; playbackTime < clock.time + MAX_DRIFT_SECONDS * 1.5; playbackTime += length / sampleRate) {
        const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels });
        fire(node, 'audioprocess', { outputBuffer: buffer, inputBuffer: buffer, playbackTime });
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(node);
        source.start(playbackTime);
      }
    });
    return node;
  });

  let before = door.now;
  door.onFrame('start', () => {
    const seconds = (door.now - before) / 1000;
    before = door.now;
    for (const [context, clock] of clocks) {
      if (clock.state === 'closed') clocks.delete(context);
      if (clock.state !== 'running') continue;
      clock.time += seconds;
      const time = real(context, 'currentTime');
      if (Math.abs(time - clock.time - clock.lead) > MAX_DRIFT_SECONDS) clock.lead = time - clock.time;
      if (files.isSandboxed) {
        const { gain } = clock.volume;
        cancelScheduledValues.call(gain, 0);
        setValueAtTime.call(gain, +door.isShown, 0);
        if (!door.isLive) setValueAtTime.call(gain, 0, time + QUIET_AFTER_SECONDS);
        // The watcher's browser allows sound only after a click, which may come at any time.
        if (door.isShown && door.tick % 30 === 0 && real(context, 'state') === 'suspended') resume.call(context);
      }
      for (const follow of clock.followers) follow(seconds);
    }
  });
}
