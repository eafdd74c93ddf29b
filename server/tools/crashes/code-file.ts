import { posix } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { openArchive } from '../../cartridges/captured/archive.ts';
import { readPage } from '../../cartridges/captured/html.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type NamedFunction, namedFunctions } from './functions.ts';
import type { Frame } from './stack.ts';

export interface SourceFrame extends Frame {
  /** Stands for the file in a group's name. It is the same on every machine and in every build. */
  readonly stableFile: string;
}

export const LIBRARY: RegExp =
  /(^|\/)(node_modules|vendor|libs?|bower_components)\/|^retick\/|\.min\.js$|(^|\/)(phaser|pixi|three|jquery|p5|babylon|howler)[^/]*\.js$/i;

/** No line that a person wrote is this long. */
const MINIFIED_COLUMN = 300;

/** One file of code that ran, with its source map if it has one. */
export class CodeFile {
  private readonly functions: readonly NamedFunction[];
  private readonly lineStarts: readonly number[];
  private readonly map: TraceMap | undefined;
  /** The file that a cartridge's bundle was built from. The other files are named from its folder. */
  private readonly entry: string | undefined;

  private constructor(text: string, functions: NamedFunction[], map?: TraceMap, entry?: string) {
    this.functions = functions;
    this.lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    this.map = map;
    this.entry = entry;
  }

  static ofBundle(code: string, sourceMap: string | null): CodeFile {
    const map = readMap(sourceMap);
    return new CodeFile(code, namedFunctions(code), map, entryOf(map));
  }

  /** `address` is where the map lies, since it names its sources from there. */
  static ofScript(code: string, sourceMap: string | undefined, address?: string): CodeFile {
    return new CodeFile(code, namedFunctions(code), readMap(sourceMap, address));
  }

  /** A script or a page of a captured game. Undefined if its folder has no such file. */
  static ofPage(cartridge: Cartridge, path: string): CodeFile | undefined {
    const { files } = openArchive(cartridge);
    const bytes = files.get(path);
    if (!bytes) return undefined;
    if (/\.html?$/i.test(path)) {
      const { text, elements } = readPage(bytes);
      const functions = elements.flatMap(({ tagName, sourceCodeLocation: at }) =>
        tagName === 'script' && at?.startTag && at.endTag
          ? namedFunctions(text.slice(at.startTag.endOffset, at.endTag.startOffset), at.startTag.endOffset)
          : [],
      );
      return new CodeFile(text, functions);
    }
    const code = bytes.toString();
    const named = [...code.matchAll(/\/\/[#@] sourceMappingURL=(\S+)/g)].at(-1)?.[1];
    const [, inline] = /^data:.*?;base64,(.*)/.exec(named ?? '') ?? [];
    const mapPath = named && !inline ? posix.join(posix.dirname(path), named.replace(/\?.*/, '')) : `${path}.map`;
    const text = (inline ? Buffer.from(inline, 'base64') : files.get(mapPath))?.toString();
    return CodeFile.ofScript(code, text, mapPath);
  }

  locate(frame: Frame): SourceFrame {
    const offset = (this.lineStarts[frame.line - 1] ?? Number.NaN) + frame.column - 1;
    const around = this.functions.find(({ start, end }) => start <= offset && offset < end);
    const name = around?.words.map(({ text, offset }) => this.originalName(offset) ?? text).join('.') ?? '';
    const place = this.map && originalPositionFor(this.map, { line: frame.line, column: frame.column - 1 });
    if (!place?.source) return unmapped({ ...frame, name });
    const source = slashed(place.source);
    const file = portable(this.entry ? posix.relative(posix.dirname(this.entry), source) : source, source);
    return { name, file, line: place.line, column: place.column + 1, stableFile: source === this.entry ? '' : file };
  }

  private originalName(offset: number): string | undefined {
    const line = this.lineStarts.findLastIndex((start) => start <= offset);
    const position = { line: line + 1, column: offset - this.lineStarts[line]! };
    return (this.map && originalPositionFor(this.map, position).name) ?? undefined;
  }
}

/** A bundler puts a hash in its files' names, a minifier renames functions in each build, and each site has another address. */
export function unmapped(frame: Frame): SourceFrame {
  const stableFile = posix.basename(frame.file).replace(/[-.](?=[\w-]*[\dA-Z])[\w-]{8,}(?=\.m?js$)/, '');
  const name = frame.column > MINIFIED_COLUMN ? frame.name.replace(/^[\w$]{1,3}(\.|$)/, '') : frame.name;
  return { ...frame, name, stableFile: /^(rules|view)\.js$/.test(frame.file) ? '' : stableFile };
}

/** The file that a bundle was built from, as a path on the machine that built it. */
export function entryOf(map: Pick<TraceMap, 'sources'> | undefined): string | undefined {
  // A bundle begins with the list of its entry's exports.
  const first = map?.sources[0];
  return first ? slashed(first) : undefined;
}

function readMap(text: string | null | undefined, address?: string): TraceMap | undefined {
  try {
    return text ? new TraceMap(text, address) : undefined;
  } catch {
    return undefined;
  }
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/').replace(/^(?=[a-z]:\/)/i, '/');
}

/** Leaves out all that says where on its machine a project lies. */
function portable(path: string, source: string): string {
  const isOutside = /^(\/|\.\.\/|\w+:)/.test(path);
  const [, library] = /.*(?:^|\/)(node_modules\/.*)/.exec(path) ?? [];
  const [, own] = /\/(?:machines\/(kit\/.*)|viewer\/view\.ts)$/.exec(source) ?? [undefined, null];
  if (isOutside && own !== null) return `retick/${own ?? 'view.ts'}`;
  return library ?? (isOutside ? path.split('/').slice(-2).join('/') : path);
}
