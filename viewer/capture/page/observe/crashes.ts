import type { Crash } from '../../contract.ts';
import { bestPlace, fileAt, gameFrames, type StackFrame, withoutHost } from './places.ts';
import { plainText } from './plain.ts';

const MAX_CRASH_FRAMES = 12;

const listen = addEventListener.bind(window);

/** Tells of each uncaught error and each rejection that nothing handled. */
export function watchCrashes(listener: (crash: Crash) => void): void {
  listen('error', (event) => {
    if (!(event instanceof ErrorEvent) || event.filename.includes('-extension:')) return;
    const where = { name: '', file: fileAt(event.filename), line: event.lineno, column: event.colno };
    listener(crashOf(event.error ?? event.message, event.lineno ? [where] : []));
  });
  listen('unhandledrejection', (event) => listener(crashOf(event.reason, [])));
}

function crashOf(thrown: unknown, where: StackFrame[]): Crash {
  const stacked = thrown instanceof Error ? gameFrames(String(thrown.stack)) : [];
  const frames = (stacked.length > 0 ? stacked : where).slice(0, MAX_CRASH_FRAMES);
  return { message: withoutHost(plainText(thrown)), stack: stackText(frames), place: bestPlace(frames) };
}

/** In V8's layout, whichever browser it came from. */
export function stackText(frames: readonly StackFrame[]): string {
  return frames
    .map(({ name, file, line, column }) => `    at ${name || '<anonymous>'} (${file}:${line}:${column})`.slice(0, 300))
    .join('\n');
}
