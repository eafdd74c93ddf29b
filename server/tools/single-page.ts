import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../base/files.ts';
import { escapeMarkup } from '../base/text.ts';

export interface SinglePage {
  /** The folder of dist that holds its script and its style sheet. */
  readonly app: 'offline' | 'site';
  /** For the script, which finds it in the element `#content`. */
  readonly content: { readonly title: string };
  /** More tags for the head. */
  readonly head: string;
}

/** One HTML file that needs no other, so it works from a disk and from any path on a site. */
export async function singlePage({ app, content, head }: SinglePage): Promise<string> {
  const [script, styles] = await Promise.all(
    ['page.js', 'page.css'].map((name) => readFile(join(PACKAGE_ROOT, 'dist', app, name))),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${head}
<title>${escapeMarkup(content.title)}</title>
<style>${styles}</style>
</head>
<body>
<noscript>This file runs a game in your browser, so it needs JavaScript.</noscript>
<script type="application/json" id="content">${JSON.stringify(content).replaceAll('<', '\\u003c')}</script>
<script src="data:text/javascript;base64,${base64(script!)}"></script>
</body>
</html>
`;
}

/** Embedded code could contain `</script>` or `<!--`, which would break the page. Base64 contains neither. */
export function base64(content: string | Uint8Array): string {
  return Buffer.from(content).toString('base64');
}
