import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, dirname, extname, sep } from 'node:path';
import { isPrivateName } from './private-files.ts';

/**
 * Returns the source files of the new build, or undefined if the build failed. A path that ends in a separator is a
 * captured game's folder, where any new file counts.
 */
type Rebuild = () => Promise<readonly string[] | undefined>;

const SETTLE_MILLISECONDS = 80;
const CODE = /^\.[cm]?[jt]s$/;

/** Rebuilds when a game's files change. It watches their folders, because editors save by replacing a file. */
export class SourceWatcher {
  private readonly rebuild: Rebuild;
  private readonly folders = new Map<string, FSWatcher>();
  private names = new Set<string>();
  private hasWholeFolders = false;
  private failed = false;
  private closed = false;
  private timer: NodeJS.Timeout | undefined;
  private building = Promise.resolve();

  constructor(files: readonly string[], rebuild: Rebuild) {
    this.rebuild = rebuild;
    this.follow(files);
  }

  close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    for (const watcher of this.folders.values()) watcher.close();
    return this.building;
  }

  private follow(files: readonly string[]): void {
    const own = files.filter((file, index) => index === 0 || !file.includes(`${sep}node_modules${sep}`));
    this.names = new Set(own.map((file) => basename(file)));
    this.hasWholeFolders = own.some((file) => file.endsWith(sep));
    for (const folder of new Set(own.map((file) => (file.endsWith(sep) ? file.slice(0, -1) : dirname(file))))) {
      if (this.closed || this.folders.has(folder) || !existsSync(folder)) continue;
      const watcher = watch(folder, (_, name) => this.notice(name ?? ''));
      this.folders.set(
        folder,
        watcher.on('error', () => this.folders.delete(folder)),
      );
    }
  }

  private notice(name: string): void {
    const matters = this.hasWholeFolders ? !isPrivateName(name) : this.isSource(name);
    if (matters) this.rebuildSoon();
  }

  private isSource(name: string): boolean {
    // Unknown files matter too. A new code file may be the game's first view, and after a failed build any new file may
    // be the missing one.
    return this.names.has(name) || CODE.test(extname(name)) || (this.failed && !/\.(log|sqlite)/.test(name));
  }

  private rebuildSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.building = this.building.then(async () => {
        const files = await this.rebuild();
        this.failed = !files;
        if (files) this.follow(files);
      });
    }, SETTLE_MILLISECONDS);
  }
}
