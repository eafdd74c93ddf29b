import { join } from 'node:path';
import { messageOf, RetickError } from '../../engine/errors.ts';
import type { GameInfo } from '../api/types.ts';
import { buildCartridge } from '../cartridges/build.ts';
import { readFrozenCartridges, SHIPPED_REPLAYS } from '../cartridges/frozen.ts';
import { loadGame } from '../cartridges/load.ts';
import { SHIPPED_GAMES } from '../cartridges/source.ts';
import type { JobContext } from '../jobs/job.ts';
import { SourceWatcher } from './source-watcher.ts';
import { queuePending } from './sweep.ts';

export interface CatalogOptions {
  /** The operator's own games, by path. They are rebuilt on save. */
  readonly games?: readonly string[];
  /** False leaves out the shipped games. */
  readonly shipped?: boolean;
}

export type ServedGame = Omit<GameInfo, 'versions'>;

/** The games that this server offers for play. Each cartridge is in the store before any page can get it. */
export class Catalog {
  private readonly context: JobContext;
  /** By the name that the operator gave, the operator's own first. */
  private readonly served = new Map<string, ServedGame>();
  private readonly watchers: SourceWatcher[] = [];

  private constructor(context: JobContext) {
    this.context = context;
  }

  static async open(context: JobContext, { games = [], shipped = true }: CatalogOptions): Promise<Catalog> {
    const catalog = new Catalog(context);
    try {
      const own = new Map<string, readonly string[]>();
      for (const name of new Set(games)) own.set(name, await catalog.build(name));
      if (shipped) await catalog.addShipped();
      for (const [name, files] of own) catalog.watchers.push(new SourceWatcher(files, () => catalog.rebuild(name)));
      return catalog;
    } catch (error) {
      await catalog.close();
      throw error;
    }
  }

  get games(): ServedGame[] {
    return [...this.served.values()];
  }

  async close(): Promise<void> {
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
  }

  private async addShipped(): Promise<void> {
    const { store, log } = this.context;
    const skip = (error: unknown): void => log.warn(messageOf(error));
    for (const id of SHIPPED_GAMES) {
      if (!this.games.some((game) => game.id === id)) await this.build(id).catch(skip);
    }
    const frozen = (await readFrozenCartridges(join(SHIPPED_REPLAYS, 'cartridges')).catch(skip)) ?? [];
    const stored = await store.cartridges.describe(frozen.map(({ hash }) => hash));
    for (const cartridge of frozen.filter(({ hash }) => !stored.has(hash))) {
      const title = this.games.find(({ id }) => id === cartridge.game)?.title ?? cartridge.game;
      await store.cartridges.put(cartridge, { title, served: false });
    }
  }

  /** Gives the files that went into it. */
  private async build(name: string): Promise<readonly string[]> {
    const cartridge = await buildCartridge(name);
    const { hash, version, view, files } = cartridge;
    const { id, title, description } = loadGame(cartridge);
    const [rival] = [...this.served].find(([other, game]) => other !== name && game.id === id) ?? [];
    if (rival) throw new RetickError('bad_usage', `${rival} and ${name} both have the id ${id}. Serve one of them.`);
    await this.context.store.cartridges.put(cartridge, { title, served: true });
    this.served.set(name, {
      id,
      title,
      description,
      cartridge: { hash, version, hasView: view !== null },
      buildError: null,
    });
    return files;
  }

  private async rebuild(name: string): Promise<readonly string[] | undefined> {
    const { log } = this.context;
    try {
      const files = await this.build(name);
      log.info({ game: name, cartridge: this.served.get(name)!.cartridge.hash }, 'rebuilt');
      await queuePending(this.context);
      return files;
    } catch (error) {
      log.warn(messageOf(error));
      this.served.set(name, { ...this.served.get(name)!, buildError: messageOf(error) });
      return undefined;
    }
  }
}
