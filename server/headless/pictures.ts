import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { escapeMarkup } from '../base/text.ts';

/** The paths of two PNG files, which show each side on the first frame that differs. */
export type Pictures = Readonly<Record<'a' | 'b', string>>;

/** Writes them to a new temporary folder. Two that are alike share one file. */
export async function keepPictures(pngs: Readonly<Record<'a' | 'b', Uint8Array>>, names: Pictures): Promise<Pictures> {
  const folder = await mkdtemp(join(tmpdir(), 'retick-frames-'));
  const areAlike = Buffer.compare(pngs.a, pngs.b) === 0;
  const fileOf = (name: string): string => join(folder, `${areAlike ? 'both' : name}.png`);
  const files = { a: fileOf(names.a), b: fileOf(names.b) };
  await writeFile(files.a, pngs.a);
  if (!areAlike) await writeFile(files.b, pngs.b);
  return files;
}

/** One file that shows both pictures side by side, with the lines that say what differs. */
export async function picturesPage(
  title: string,
  lines: readonly string[],
  pictures: Pictures,
  labels: Pictures,
): Promise<string> {
  const figure = async (side: 'a' | 'b'): Promise<string> => {
    const label = escapeMarkup(labels[side]);
    const source = `data:image/png;base64,${await readFile(pictures[side], 'base64')}`;
    return `<figure><figcaption>${label}</figcaption><img alt="${label}" src="${source}"></figure>`;
  };
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${escapeMarkup(title)}</title>
<style>
body { margin: 24px; background: #101218; color: #e8eaf0; font: 15px/1.5 system-ui, sans-serif }
h1 { font-size: 20px }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 16px }
figure { margin: 0 } figcaption { margin-bottom: 6px; color: #a5abbd }
img { width: 100%; border-radius: 8px }
pre { padding: 16px; border-radius: 8px; background: #1a1d27; white-space: pre-wrap; overflow-wrap: anywhere }
</style>
<h1>${escapeMarkup(title)}</h1>
<main>${await figure('a')}${await figure('b')}</main>
<pre>${escapeMarkup(lines.join('\n'))}</pre>
`;
}
