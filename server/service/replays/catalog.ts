import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type Choice, chooseCartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { findFrozen, readFrozenCartridges, readOrigin, SHIPPED_REPLAYS } from '../../cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { SourceWatcher } from '../../cartridges/source-watcher.ts';
import { viewBuildOf } from '../../cartridges/view-build.ts';
import type { GameInfo } from '../../protocol/types.ts';
import { type BuiltCartridge, buildCartridge } from '../../tools/build/build.ts';
import { fitView } from '../../tools/build/view-fit.ts';
import type { JobContext } from '../jobs/job.ts';
import { cartridgeInfoOf } from '../store/cartridges.ts';
import type { CartridgeRow } from '../store/tables.ts';
import { Checkups } from './checkups.ts';
import { queuePending } from './sweep.ts';

export interface CatalogOptions {
  readonly data: string;
  /** The operator's own games, by path. They are rebuilt on save. */
  readonly games?: readonly string[];
  /** False leaves out the shipped games. */
  readonly shipped?: boolean;
}

export type ServedGame = Omit<GameInfo, 'versions'>;

/** The games that this server offers for play. Each cartridge is in the store before any page can get it. */
export class Catalog {
  private readonly context: JobContext;
  private readonly keptFolder: string;
  /** By the name that the operator gave, the operator's own first. */
  private readonly served = new Map<string, Omit<ServedGame, 'findings'>>();
  /** By game. */
  private readonly builtAt = new Map<string, number>();
  private readonly drafts = new Map<string, Cartridge | undefined>();
  private readonly watchers: SourceWatcher[] = [];
  private readonly checkups: Checkups;

  private constructor(context: JobContext, data: string) {
    this.context = context;
    this.checkups = new Checkups(context.log);
    this.keptFolder = join(data, 'cartridges');
  }

  static async open(context: JobContext, { data, games = [], shipped = true }: CatalogOptions): Promise<Catalog> {
    const catalog = new Catalog(context, data);
    try {
      const own = new Map<string, readonly string[]>();
      for (const name of new Set(games)) own.set(name, (await catalog.build(name)).files);
      if (shipped) await catalog.addShipped();
      for (const [name, files] of own) catalog.watchers.push(new SourceWatcher(files, () => catalog.rebuild(name)));
      return catalog;
    } catch (error) {
      await catalog.close();
      throw error;
    }
  }

  /** Its own games and the published ones. Of a build and a publication with one id, the later is offered. */
  async list(): Promise<ServedGame[]> {
    const own = this.games;
    const published = (await this.context.store.cartridges.published())
      .filter(({ game, published_at }) => published_at >= (this.builtAt.get(game) ?? 0))
      .map((row) => ({
        id: row.game,
        title: row.title,
        description: row.description,
        cartridge: cartridgeInfoOf(row),
        ...(row.captured === 1 && { captured: true }),
        shipped: false,
        buildError: own.find(({ id }) => id === row.game)?.buildError ?? null,
        findings: [],
      }));
    const rest = own.filter(({ id }) => !published.some((game) => game.id === id));
    return [...rest.filter(({ shipped }) => !shipped), ...published, ...rest.filter(({ shipped }) => shipped)];
  }

  /** Those that this server built itself. */
  get games(): ServedGame[] {
    return [...this.served.values()].map((game) => ({
      ...game,
      findings: this.checkups.findingsOf(game.id, game.cartridge.hash),
    }));
  }

  /** The cartridge for a replay. One that the command line recorded with, and kept in the data folder, counts too. */
  async choose(wanted: Pick<Script, 'game' | 'version' | 'cartridge'>): Promise<Choice<CartridgeRow>> {
    const { cartridges } = this.context.store;
    const { game, version = 0, cartridge: hash } = wanted;
    const stored = await cartridges.list();
    const isMissing = hash !== undefined && !stored.some((row) => row.hash === hash);
    const kept = isMissing && (await findFrozen(this.keptFolder, { game, version, hash }));
    if (!kept) return chooseCartridge(wanted, stored);
    await this.addFrozen([{ ...kept, sourceMap: (await readOrigin(this.keptFolder, kept)).sourceMap }]);
    return chooseCartridge(wanted, await cartridges.list());
  }

  /** The view as it was last saved, if that does not fit these rules. Live play shows it, and replays do not. */
  draftView(hash: string): string | undefined {
    return [...this.drafts.values()].find((draft) => draft?.hash === hash)?.view ?? undefined;
  }

  async close(): Promise<void> {
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
    this.checkups.close();
  }

  private async addShipped(): Promise<void> {
    const skip = (error: unknown): void => this.context.log.warn(messageOf(error));
    for (const id of SHIPPED_GAMES) {
      if (!this.games.some((game) => game.id === id)) await this.build(id, { shipped: true }).catch(skip);
    }
    await this.addFrozen((await readFrozenCartridges(join(SHIPPED_REPLAYS, 'cartridges')).catch(skip)) ?? []);
  }

  private async addFrozen(frozen: readonly Cartridge[]): Promise<void> {
    const { store } = this.context;
    const stored = new Set((await store.cartridges.list()).map(({ hash }) => hash));
    for (const cartridge of frozen.filter(({ hash }) => !stored.has(hash))) {
      const title = this.games.find(({ id }) => id === cartridge.game)?.title ?? cartridge.game;
      await store.cartridges.put(cartridge, { title, served: false });
    }
  }

  private async build(name: string, { shipped = false } = {}): Promise<BuiltCartridge> {
    const cartridge = await buildCartridge(name, this.context.pool);
    const { hash, version, view } = cartridge;
    const { id, title, description } = cartridge.outline;
    const [rival] = [...this.served].find(([other, game]) => other !== name && game.id === id) ?? [];
    if (rival) throw new RetickError('bad_usage', `${rival} and ${name} both have the id ${id}. Serve one of them.`);
    const hasDraft = (await this.keep(cartridge, title)) !== undefined && view !== null;
    const draft = hasDraft && { draft: createHash('sha256').update(view).digest('hex') };
    const captured = isCapturedCartridge(cartridge) && { captured: true };
    for (const warning of cartridge.warnings ?? []) this.context.log.warn({ game: id }, warning);
    this.drafts.set(name, hasDraft ? cartridge : undefined);
    this.builtAt.set(id, Date.now());
    this.served.set(name, {
      id,
      title,
      description,
      cartridge: { hash, version, hasView: view !== null, ...draft, ...captured },
      ...captured,
      shipped,
      buildError: null,
    });
    return cartridge;
  }

  /** Puts a build in the store. If its view does not fit, its replays keep the one they have, and this says why. */
  async keep(built: Cartridge, title: string): Promise<string | undefined> {
    const { store, pool, log } = this.context;
    const earlier =
      (await store.cartridges.get(built.hash)) ?? (await findFrozen(this.keptFolder, built).catch(() => undefined));
    const { cartridge, misfit } = await fitView(pool, built, earlier);
    if (misfit) log.warn(`Replays of ${built.game} keep the view they have, since the new one does not fit. ${misfit}`);
    await store.cartridges.put(cartridge, { title, served: true });
    // Even one that does not fit is shown in live play, and may crash there.
    const build = viewBuildOf(built);
    if (build) await store.views.put(built.hash, build);
    return misfit;
  }

  private async rebuild(name: string): Promise<readonly string[] | undefined> {
    const { log } = this.context;
    this.checkups.cancel(this.served.get(name)!.id);
    try {
      const cartridge = await this.build(name);
      log.info({ game: name, cartridge: cartridge.hash }, 'rebuilt');
      // A page's checks would take a browser, on every save.
      if (!isCapturedCartridge(cartridge)) void this.checkups.start(cartridge);
      await queuePending(this.context);
      return cartridge.files;
    } catch (error) {
      log.warn(messageOf(error));
      this.served.set(name, { ...this.served.get(name)!, buildError: messageOf(error) });
      return undefined;
    }
  }
}
