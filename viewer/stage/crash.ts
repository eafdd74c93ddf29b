import { hashValue } from '../../engine/numbers/index.ts';
import type { Picture } from './picture.ts';

/**
 * The frames of an error that lie in the view's bundle, and the number that tells a server which build that was.
 * The bundle's address is left out, since on a built site it is the whole code.
 */
export function traceInView(error: unknown, { source }: Picture): { stack: string; view?: number } {
  if (!source) return { stack: '' };
  const frames = String((error as Error | undefined)?.stack)
    .replaceAll(source.url, '\0')
    .matchAll(/\0(?:#\d+)?(:\d+:\d+)/g);
  const stack = Array.from(frames, ([, place]) => `    at view.js${place}`).join('\n');
  return { stack, view: hashValue(String(source.bundle)) >>> 0 };
}
