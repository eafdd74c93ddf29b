import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../server/base/files.ts';

/** The code blocks of a page of the manual. */
export function blocksOf(page: string, adapt = (text: string) => text) {
  const text = adapt(readFileSync(join(PACKAGE_ROOT, 'docs', page), 'utf8'));
  return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, kind, body]) => ({
    kind,
    lines: body!.trimEnd().split('\n'),
  }));
}
