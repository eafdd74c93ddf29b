// Answers a browser's requests for a captured game's files, for the service and the headless runner alike.
import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import mime from 'mime';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { escapeMarkup } from '../../base/text.ts';
import { type CapturedMode, capturedPath } from '../../protocol/captured.ts';
import { INDEX_PAGE } from '../page-folder.ts';
import { relocateScript, relocateStyle, relocator, siteBaseOf } from './addresses.ts';
import type { Archive } from './archive.ts';
import { readPage } from './html.ts';
import { preparePage } from './page.ts';

export interface FileRequest {
  readonly hash: string;
  readonly mode: CapturedMode;
  /** Below the cartridge's prefix, decoded. */
  readonly path: string;
  /** The origins by which the browser may have come. */
  readonly origins: readonly string[];
  /** The Range header. */
  readonly range?: string | undefined;
}

export interface FileAnswer {
  readonly status: 200 | 206 | 404 | 416;
  readonly headers: Record<string, string>;
  readonly body: Buffer;
}

/** The built scripts: the recorder for an author's site, the one in Retick's own frames, and the headless runner's. */
export const CAPTURE_SCRIPTS = {
  recorder: join(PACKAGE_ROOT, 'dist/web/capture.js'),
  /** The recorder loads this from beside itself, under the same name. */
  sender: join(PACKAGE_ROOT, 'dist/web/capture-send.js'),
  frame: join(PACKAGE_ROOT, 'dist/web/capture-frame.js'),
  /** Serves a game's files within an exported file. */
  memory: join(PACKAGE_ROOT, 'dist/web/capture-memory.js'),
  harness: join(PACKAGE_ROOT, 'dist/web/capture-harness.js'),
} as const;

/** No game has a file of this name, since dot files are left out. */
export const FRAME_SCRIPT = '.retick/frame.js';
export const MEMORY_SCRIPT = '.retick/memory.js';
const SANDBOX = 'sandbox allow-scripts allow-pointer-lock allow-forms allow-modals';
/** How Unity's and Godot's builds name the files that a server should send as they are. */
const ENCODINGS: Record<string, string> = { '.br': 'br', '.gz': 'gzip' };

export async function answerFile(archive: Archive, request: FileRequest): Promise<FileAnswer> {
  const headers = {
    'content-security-policy': policyOf(request),
    'access-control-allow-origin': '*',
    'access-control-expose-headers': '*',
    'cross-origin-resource-policy': 'cross-origin',
    'referrer-policy': 'no-referrer',
    'x-dns-prefetch-control': 'off',
    'accept-ranges': 'bytes',
  };
  const file = await findFile(archive, request);
  if (!file)
    return { status: 404, headers: { ...headers, 'content-type': 'text/plain' }, body: Buffer.from('Not found') };
  return inRange({ status: 200, headers: { ...headers, ...file.headers }, body: file.body }, request.range);
}

/** The sandbox holds even where the page is opened by itself. A replay may load nothing but its own files. */
function policyOf({ hash, mode, origins }: FileRequest): string {
  if (mode === 'play') return SANDBOX;
  // A policy has no way to name an IPv6 address.
  const own = origins.map((origin) => origin.replace(/\[.*\]/, '*') + capturedPath(hash, mode));
  return `${SANDBOX}; default-src ${own.join(' ')} data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'`;
}

async function findFile(archive: Archive, request: FileRequest): Promise<Omit<FileAnswer, 'status'> | undefined> {
  const typed = (type: string, body: Buffer) => ({ headers: { 'content-type': type }, body });
  if (request.path === FRAME_SCRIPT)
    return typed('text/javascript; charset=utf-8', await readFile(CAPTURE_SCRIPTS.frame));
  if (request.path === MEMORY_SCRIPT)
    return typed('text/javascript; charset=utf-8', await readFile(CAPTURE_SCRIPTS.memory));
  const path = findPath(archive, request.path);
  if (path === undefined) return undefined;
  const bytes = archive.files.get(path)!;
  const prefix = capturedPath(request.hash, request.mode);
  const relocate = relocator(archive, prefix);
  const encoding = /\.(js|wasm|data|json)\.(br|gz)$/.test(path) ? ENCODINGS[posix.extname(path)] : undefined;
  const type = mime.getType(encoding ? path.slice(0, -3) : path) ?? 'application/octet-stream';
  if (encoding) return { headers: { 'content-type': type, 'content-encoding': encoding }, body: bytes };
  if (type === 'text/html') {
    const page = readPage(bytes);
    const roots = `data-root="${prefix}" data-site-base="${escapeMarkup(siteBaseOf(archive))}"`;
    const tag = `<script crossorigin src="${prefix}${FRAME_SCRIPT}" ${roots}></script>`;
    return typed(`${type}; charset=${page.charset}`, preparePage(page, tag, relocate));
  }
  const edit = type === 'text/css' ? relocateStyle : /\.[cm]?js$/i.test(path) ? relocateScript : undefined;
  if (!edit) return typed(type, bytes);
  const codeType = `${type === 'text/css' ? type : 'text/javascript'}${isUtf8(bytes) ? '; charset=utf-8' : ''}`;
  return typed(codeType, Buffer.from(edit(bytes.toString('latin1'), relocate), 'latin1'));
}

/** A game that was written on Windows or macOS may spell a file's name in the wrong case. */
function findPath({ files }: Archive, wanted: string): string | undefined {
  const path = wanted
    .normalize()
    .replace(/\/+/g, '/')
    .replace(/^\//, '')
    .replace(/(?<=^|\/)$/, INDEX_PAGE);
  return files.has(path) ? path : [...files.keys()].find((other) => other.toLowerCase() === path.toLowerCase());
}

/** Sound and video are loaded by ranges. Any other form of the header gets the whole file, as HTTP allows. */
function inRange(whole: FileAnswer, range = ''): FileAnswer {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  if (!first && !last) return whole;
  const { length } = whole.body;
  const start = first ? Number(first) : Math.max(0, length - Number(last));
  const end = first && last ? Math.min(length, Number(last) + 1) : length;
  const part = start < end ? `${start}-${end - 1}` : '*';
  const headers = { ...whole.headers, 'content-range': `bytes ${part}/${length}` };
  return { status: start < end ? 206 : 416, headers, body: whole.body.subarray(start, end) };
}
