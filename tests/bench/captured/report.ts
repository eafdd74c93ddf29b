import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../engine/base/index.ts';

/** Prints a Markdown table a row at a time, and adds each to a file, so a run that is cut short keeps what it has. */
export class Report {
  private readonly file: string | undefined;

  constructor(titles: readonly string[], file?: string) {
    this.file = file;
    if (file) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, '');
    }
    this.row(titles);
    this.line(`|${'---|'.repeat(titles.length)}`);
  }

  row(cells: readonly string[]): void {
    this.line(`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`);
  }

  line(text: string): void {
    console.log(text);
    if (this.file) appendFileSync(this.file, `${text}\n`);
  }
}

export function failureOf(error: unknown): string {
  return messageOf(error).split('\n')[0]!;
}

export function medianOf(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** The chosen games, or else all that the folder has. */
export function gamesIn(folder: string | undefined, chosen: readonly string[]): readonly string[] {
  if (!folder) throw new Error('Give a folder of games.');
  const games = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.html')));
  const missing = chosen.find((name) => !games.includes(name));
  if (missing) throw new Error(`${join(folder, missing)} has no index.html.`);
  return chosen.length > 0 ? chosen : games;
}

export function positive(name: string, text: string): number {
  if (!(Number(text) > 0)) throw new Error(`--${name} needs a number above 0.`);
  return Number(text);
}
