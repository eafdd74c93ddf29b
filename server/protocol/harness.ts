// What the headless runner asks of its tab. All of it is JSON, and a file is base64.

import type { ReplayHeader } from '../../engine/replay/index.ts';
import type { RunRequest, RunResult } from './page.ts';

export interface HarnessResult extends RunResult {
  readonly samples: readonly { readonly tick: number; readonly state: unknown }[];
  /** The recording has stopped by itself. */
  readonly hasEnded: boolean;
}

export interface Harness {
  replay(url: string, file: string): Promise<void>;
  /** Starts a recording whose frames come only from `run`. */
  play(
    url: string,
    naming: Pick<ReplayHeader, 'game' | 'version' | 'cartridge' | 'seed' | 'playedBy'> & { readonly epoch: number },
  ): Promise<void>;
  /** A `sampleEvery` of 0 takes no samples. */
  run(request: RunRequest, sampleEvery: number): Promise<HarnessResult>;
  /** Ends the recording, and gives its file. */
  finish(): Promise<string>;
  /** The checkpoints that these frames' fingerprints make. */
  checkpointsOf(fingerprints: RunResult['fingerprints'] & {}): Promise<number[]>;
  /** The size that the frame has now. */
  size(): Promise<{ readonly width: number; readonly height: number }>;
}
