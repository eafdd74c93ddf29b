import { decodeReplay } from '../../engine/replay/decode.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { sharedGame } from '../cartridges/load.ts';
import { defineTask, type Task } from '../pool/task.ts';
import { assess } from './assess.ts';
import type { Finding } from './finding.ts';

export interface AssessInput {
  readonly before: Cartridge;
  readonly after: Cartridge;
  readonly file: Uint8Array;
  readonly ignore: readonly string[];
}

export const assessTask: Task<AssessInput, Finding> = defineTask(
  import.meta.url,
  'assessTask',
  ({ before, after, file, ignore }) => assess(sharedGame(before), sharedGame(after), decodeReplay(file).replay, ignore),
);
