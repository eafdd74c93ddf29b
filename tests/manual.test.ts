import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const pages = readdirSync('docs', { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[\s\S]*?^```/gm, '');

function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.each(['README.md', ...pages])('every link in %s leads to a file and a heading that exist', (page) => {
  const leadsSomewhere = ({ file, anchor }) => existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !leadsSomewhere(link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(pages.filter((page) => !linked.includes(page))).toEqual([]);
});
