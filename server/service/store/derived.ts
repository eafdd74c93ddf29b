import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';

/** What a segment holds. It stands beside the Parquet file, and both are named by its hash. */
export interface Contents {
  /** Each replay's id, with the stamp of the result that its rows came from. */
  readonly stamps: readonly (readonly [replay: string, stamp: string])[];
  readonly columnTypes: readonly (readonly [name: string, type: string])[];
  /** Of the rows as JSON. */
  readonly sizeBytes: number;
}

/** One Parquet file with a probe's rows for some replays. It never changes. */
export interface Segment extends Contents {
  readonly file: string;
}

/** A file that belongs to no segment may be one that another process is writing. */
const MAX_STRAY_MILLISECONDS = 600_000;
const MAX_REMEMBERED_FILES = 10_000;

/** The files that DuckDB reads: a folder of segments for each probe. Any of them can be made again from the store. */
export class Derived {
  private readonly folder: string;
  /** By file, size and time of change. */
  private readonly checksums = new LRUCache<string, number>({ max: MAX_REMEMBERED_FILES });

  constructor(data: string) {
    this.folder = resolve(data, 'derived');
  }

  /** A probe's sound segments. It deletes the damaged ones. */
  async list(probe: string): Promise<Segment[]> {
    const segments: Segment[] = [];
    for (const { checksum, ...segment } of await this.read(probe)) {
      if (checksum === (await this.checksumOf(segment.file).catch(() => undefined))) segments.push(segment);
      else await this.remove(segment);
    }
    return segments;
  }

  /** `write` makes the Parquet file. It is given a folder of its own, and gives the file's path. */
  async add(probe: string, contents: Contents, write: (scratch: string) => Promise<string>): Promise<Segment> {
    const scratch = join(this.folder, probe, randomUUID());
    await mkdir(scratch, { recursive: true, mode: 0o700 });
    try {
      const written = await write(scratch);
      const text = JSON.stringify({ ...contents, checksum: await this.checksumOf(written) });
      const file = join(this.folder, probe, `${nameOf(text)}.parquet`);
      await writeFile(contentsFileOf(written), text);
      await rename(written, file);
      await rename(contentsFileOf(written), contentsFileOf(file));
      return { ...contents, file };
    } finally {
      await remove(scratch);
    }
  }

  async remove({ file }: Pick<Segment, 'file'>): Promise<void> {
    await remove(file);
    await remove(contentsFileOf(file));
  }

  /** Deletes each segment that holds rows of this replay, and each unfinished one, whose writer then starts again. */
  async forget(replay: string): Promise<void> {
    for (const probe of await namesIn(this.folder)) {
      for (const segment of await this.read(probe, -Infinity))
        if (segment.stamps.some(([id]) => id === replay)) await this.remove(segment);
    }
  }

  /** The probes that have a folder. */
  listProbes(): Promise<string[]> {
    return namesIn(this.folder);
  }

  /** Deletes one probe's files, or all. */
  clear(probe = ''): Promise<void> {
    return remove(join(this.folder, probe));
  }

  private async read(
    probe: string,
    maxStrayMilliseconds = MAX_STRAY_MILLISECONDS,
  ): Promise<(Segment & { checksum: number })[]> {
    const names = new Set((await namesIn(join(this.folder, probe))).sort());
    const segments: (Segment & { checksum: number })[] = [];
    for (const name of names) {
      const path = join(this.folder, probe, name);
      if (name.endsWith('.json')) {
        const file = path.replace(/json$/, 'parquet');
        const text = await readFile(path, 'utf8').catch(() => '');
        if (name === `${nameOf(text)}.json`) segments.push({ ...JSON.parse(text), file });
        else await this.remove({ file }).then(() => remove(path));
      } else if (!(name.endsWith('.parquet') && names.has(contentsFileOf(name)))) {
        const stats = await stat(path).catch(() => undefined);
        if (stats && Date.now() - stats.mtimeMs > maxStrayMilliseconds) await remove(path);
      }
    }
    return segments;
  }

  private async checksumOf(file: string): Promise<number> {
    const { size, ctimeMs } = await stat(file);
    const key = `${file} ${size} ${ctimeMs}`;
    const checksum = this.checksums.get(key) ?? crc32(await readFile(file));
    this.checksums.set(key, checksum);
    return checksum;
  }
}

function nameOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

function contentsFileOf(file: string): string {
  return file.replace(/parquet$/, 'json');
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
