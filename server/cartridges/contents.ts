import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Loader, Plugin } from 'esbuild';

const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif', 'svg'];
const SOUND_EXTENSIONS = ['wav', 'mp3', 'ogg', 'opus', 'm4a', 'flac'];

export const ASSET_LOADERS: Record<string, Loader> = {
  ...Object.fromEntries([...IMAGE_EXTENSIONS, ...SOUND_EXTENSIONS].map((extension) => [`.${extension}`, 'dataurl'])),
  '.wasm': 'binary',
};

const FONT_EXTENSIONS = ['woff2', 'woff', 'ttf', 'otf', 'eot'];
const SCENE_EXTENSIONS = ['glb', 'gltf', 'obj', 'stl', 'fbx', 'ply', 'hdr', 'exr', 'bin', 'mp4', 'webm'];
const SHADER_EXTENSIONS = ['glsl', 'vert', 'frag', 'wgsl'];

export const VIEW_LOADERS: Record<string, Loader> = {
  ...ASSET_LOADERS,
  ...Object.fromEntries([...FONT_EXTENSIONS, ...SCENE_EXTENSIONS].map((extension) => [`.${extension}`, 'dataurl'])),
  ...Object.fromEntries(SHADER_EXTENSIONS.map((extension) => [`.${extension}`, 'text'])),
};

/** These go into a bundle byte for byte. Code and JSON are parsed, which already drops what `plainText` drops. */
const TEXT_FILE = /\.(txt|svg)$/;

/** Reads text as it would be on any system. `files` gives the real file for each path that is made up; null is empty. */
export function contentsPlugin(files: ReadonlyMap<string, string | null> = new Map()): Plugin {
  return {
    name: 'contents',
    setup: (plugin) =>
      plugin.onLoad({ filter: /./, namespace: 'file' }, async ({ path, with: { type } }) => {
        const file = files.has(path) ? files.get(path) : path;
        if (!file) return { contents: '' };
        const isText = type ? type === 'text' : TEXT_FILE.test(file);
        if (file === path && !isText) return undefined;
        const bytes = await readFile(file);
        return {
          contents: isText ? plainText(bytes) : bytes,
          loader: type === 'bytes' ? 'binary' : ((type ?? (file.endsWith('.ts') ? 'ts' : 'default')) as Loader),
          resolveDir: dirname(file),
        };
      }),
  };
}

/** Without the byte order mark and the CRLF that git and editors add on Windows. Latin-1 keeps every other byte. */
function plainText(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/^\xef\xbb\xbf|\r(?=\n)/g, ''), 'latin1');
}
