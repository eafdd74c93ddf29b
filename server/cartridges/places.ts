// Turns places in a cartridge's bundle into places in the author's files.
import { isAbsolute, relative } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { messageOf, oneLine } from '../../engine/base/index.ts';

const STACK_FRAME = /cartridge-([0-9a-f]{64})-\d+\.js:(\d+):(\d+)/g;

const sourceMaps = new Map<string, string>();
/** Decoding a map is slow, and look-ups come by the thousand for one map. */
let decoded: { readonly sourceMap: string; readonly map: TraceMap } | undefined;

export function keepSourceMap(hash: string, sourceMap: string | null): void {
  if (sourceMap) sourceMaps.set(hash, sourceMap);
}

/** The author's own `file:line:column` for a place in a loaded cartridge's rules. Lines count from 1, columns from 0. */
export function originalPlace(hash: string, line: number, column: number): string | undefined {
  const place = lookUp(hash, line, column);
  if (!place?.source) return undefined;
  return `${isAbsolute(place.source) ? relative('.', place.source) : place.source}:${place.line}:${place.column + 1}`;
}

/** The author's name for a variable at this place, if the bundler changed it. */
export function originalName(hash: string, line: number, column: number): string | undefined {
  return lookUp(hash, line, column)?.name ?? undefined;
}

function lookUp(hash: string, line: number, column: number): ReturnType<typeof originalPositionFor> | undefined {
  const sourceMap = sourceMaps.get(hash);
  if (!sourceMap) return undefined;
  decoded = { sourceMap, map: decoded?.sourceMap === sourceMap ? decoded.map : new TraceMap(sourceMap) };
  return originalPositionFor(decoded.map, { line, column });
}

/** Where in the author's files an error, or its cause, was thrown. */
export function locateError(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = [...(error.stack ?? '').matchAll(STACK_FRAME)];
  return (
    locateError(error.cause) ??
    frames.map(([, hash, line, column]) => originalPlace(hash!, Number(line), Number(column) - 1)).find(Boolean)
  );
}

/** An error's message on one line, with the author's file and line where there is one. */
export function describeError(error: unknown): string {
  const message = oneLine(messageOf(error).replace(/\s*\n\s*/g, ' '));
  const place = locateError(error);
  return place && !message.includes(place) ? `${message} (${place})` : message;
}
