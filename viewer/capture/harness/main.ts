// The script of the headless runner's tab. It holds one page, and does what server/headless asks.

import { decodeReplay } from '../../../engine/replay/index.ts';
import type { Harness } from '../../../server/protocol/harness.ts';
import type { RunResult } from '../contract.ts';
import { CapturedFrame } from '../frame.ts';
import { checkpointOf } from '../page/observe/checkpoint.ts';

let frame: CapturedFrame;
let tick = 0;
let hasEnded = false;
const saved: Uint8Array<ArrayBuffer>[] = [];

const harness: Harness = {
  replay(url, file) {
    const { replay } = decodeReplay(Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)));
    // A session that was cut off will get no more ticks to wait for.
    frame = CapturedFrame.replay(document.body, url, { ending: { reason: 'quit' }, ...replay });
    return frame.ready;
  },

  async play(url, naming) {
    const onEnd = (): void => {
      hasEnded = true;
    };
    frame = CapturedFrame.play(document.body, url, {
      ...naming,
      isDriven: true,
      save: (bytes) => saved.push(bytes),
      onEnd,
    });
    return frame.ready;
  },

  async run(request, sampleEvery) {
    const results: RunResult[] = [];
    const samples: { tick: number; state: unknown }[] = [];
    do {
      const nextSample = sampleEvery > 0 ? (Math.floor(tick / sampleEvery) + 1) * sampleEvery : Infinity;
      tick = Math.min(nextSample, request.toTick);
      const result = await frame.run(
        tick < request.toTick ? { ...request, toTick: tick, show: 'none', detail: false } : request,
      );
      if (tick === nextSample) samples.push({ tick, state: result.state });
      results.push(result);
    } while (tick < request.toTick);
    const events = results.flatMap((result) => result.events);
    const fingerprints = results.flatMap((result) => result.fingerprints ?? []);
    return { ...results.at(-1)!, events, fingerprints, samples, hasEnded };
  },

  async finish() {
    if (!hasEnded) await frame.finish();
    const reader = new FileReader();
    reader.readAsDataURL(new Blob(saved));
    await new Promise((resolve) => reader.addEventListener('loadend', resolve));
    return String(reader.result).split(',')[1]!;
  },

  checkpointsOf: async (fingerprints) => fingerprints.map(checkpointOf),

  size: async () => ({ width: frame.element.clientWidth, height: frame.element.clientHeight }),
};

Object.assign(globalThis, { harness });
