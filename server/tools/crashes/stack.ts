import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { oneLine } from '../../../engine/base/index.ts';

/** A place as a stack gives it. Lines and columns count from 1. */
export interface Frame {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const MAX_FRAMES = 40;
const MAX_LINE_LENGTH = 600;

/** Reads Chrome's `at name (file:1:2)`, and Firefox's and Safari's `name@file:1:2`. */
export function parseStack(stack: string): Frame[] {
  return stack
    .split('\n')
    .flatMap((text) => {
      const layout = /^\s+at /.test(text) ? /^\s+at (?:(.*?) \()?(\S+):(\d+):(\d+)\)?$/ : /^([^@]*)@(\S+):(\d+):(\d+)$/;
      const [, name = '', address, line, column] = layout.exec(text.slice(0, MAX_LINE_LENGTH)) ?? [];
      if (!address || !(Number(line) >= 1 && Number(column) >= 1)) return [];
      return [{ name, file: oneLine(address.replace(/[?#].*/, '')), line: Number(line), column: Number(column) }];
    })
    .slice(0, MAX_FRAMES);
}

/** A site may lie under any path, so its scripts go by name alone. */
export function scriptNameOf({ file }: Frame): string {
  return oneLine(decodePath(posix.basename(file)));
}
