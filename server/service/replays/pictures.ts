import { LRUCache } from 'lru-cache';
import { RetickError } from '../../../engine/base/index.ts';
import { NoChromiumError } from '../../headless/chromium.ts';
import type { RunOptions, Turn } from '../../pool/pool.ts';
import { whileWanted } from '../jobs/wanted.ts';
import type { CartridgeRow, ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { notePreviewCrash } from './crashes.ts';
import { isMountedTask, photoOrCardTask, photoTask } from './mounted-picture.ts';
import type { Peer } from './peer.ts';
import { pictureTask } from './picture-task.ts';
import { noSuchReplay, Refusal } from './refusal.ts';
import { readShowcasePicture } from './showcase-pictures.ts';
import { MAX_USUAL_TICK, middleTick, tellingTickTask } from './telling-moment.ts';
import { tickRateOf, timeLimitMilliseconds } from './time-limit.ts';

interface Drawing {
  readonly peers: Peer[];
  readonly png: Promise<Uint8Array | undefined>;
}

const MAX_KNOWN_VIEWS = 256;

/** Draws replays on request. Each one's usual picture is kept in the store. */
export class Painter {
  private readonly service: Service;
  private readonly drawings = new Map<string, Drawing>();
  /** By the view's hash. */
  private readonly mountedViews = new LRUCache<string, boolean>({ max: MAX_KNOWN_VIEWS });

  constructor(service: Service) {
    this.service = service;
  }

  async picture(row: ReplayRow, wantedTick: number | undefined, peer: Peer): Promise<Uint8Array> {
    const ready = row.shipped && wantedTick === undefined && (await readShowcasePicture(row.id));
    if (ready) return ready;
    const { store } = this.service;
    const cartridge = (await store.cartridges.describe([row.cartridge])).get(row.cartridge);
    const viewHash = cartridge?.captured ? 'page' : cartridge?.view_hash;
    if (!viewHash) throw new Refusal(404, 'no_picture', 'This game has no view to draw it with.');
    // A captured game would have to be played twice in Chromium to find its telling moment.
    const known = wantedTick ?? (cartridge?.captured ? middleTick(row.ticks) : undefined);
    const tick = known === undefined ? undefined : Math.min(row.ticks, known);
    const drawnFrom = `${tick ?? `best of ${Math.min(row.ticks, MAX_USUAL_TICK)}`} ${row.cartridge} ${viewHash}`;
    const kept = await store.pictures.get(row.id, drawnFrom);
    if (kept) return kept;
    const key = `${row.id} ${drawnFrom}`;
    const keepAs = wantedTick === undefined ? drawnFrom : undefined;
    const client = `pictures ${peer.sender}`;
    const drawing =
      this.drawings.get(key) ??
      this.begin(key, row.id, (signal) => this.draw(row, cartridge!, tick, keepAs, { client, signal }));
    drawing.peers.push(peer);
    const png = await drawing.png;
    if (!png) throw noSuchReplay();
    return png;
  }

  /** Requests for one picture share a drawing. It stops when all of them have gone, or the replay has. */
  private begin(key: string, id: string, draw: (signal: AbortSignal) => Promise<Uint8Array>): Drawing {
    const peers: Peer[] = [];
    const forget = (): void => void (this.drawings.get(key)?.peers === peers && this.drawings.delete(key));
    const isWanted = async (): Promise<boolean> => {
      if (peers.some(({ signal }) => !signal.aborted)) return (await this.service.store.replays.get(id)) !== undefined;
      forget();
      return false;
    };
    const drawing = { peers, png: whileWanted(isWanted, draw).finally(forget) };
    this.drawings.set(key, drawing);
    return drawing;
  }

  private async draw(
    row: ReplayRow,
    { title, view_hash }: Pick<CartridgeRow, 'title' | 'view_hash'>,
    knownTick: number | undefined,
    keepAs: string | undefined,
    turn: Turn,
  ): Promise<Uint8Array> {
    const { id, game, cartridge: hash } = row;
    const { store, players, log, needRoom } = this.service;
    const loadReplay = async () => {
      const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(hash)]);
      if (!file || !cartridge) throw noSuchReplay();
      return { cartridge, file };
    };
    const tickRate = tickRateOf(row);
    const lastTick = knownTick ?? Math.min(row.ticks, MAX_USUAL_TICK);
    const options = { ...turn, game, timeLimitMilliseconds: timeLimitMilliseconds(lastTick, tickRate) };
    const drawAny = async (): Promise<Uint8Array> => {
      const tick = knownTick ?? (await players.run(tellingTickTask, loadReplay, options));
      const load = async () => ({ ...(await loadReplay()), tick, from: await store.keyframes.latest(row, tick) });
      if (!view_hash || !(await this.isMounted(hash, view_hash, options)))
        return players.run(pictureTask, load, options).catch(async (error) => {
          if (view_hash && error.code === 'bad_game')
            await notePreviewCrash(store, players, row, await load(), options);
          throw error;
        });
      const photo = await players.run(photoTask, load, options).catch((err) => {
        turn.signal?.throwIfAborted();
        log.debug({ err }, 'a view was not photographed');
        return undefined;
      });
      return players.run(photoOrCardTask, { photo, gameTitle: title, tick, ticks: row.ticks, tickRate }, options);
    };
    const png = await drawAny().catch((error) => {
      throw error instanceof RetickError || error instanceof NoChromiumError
        ? new Refusal(404, 'no_picture', error.message)
        : error;
    });
    if (keepAs) {
      await needRoom()
        .then(() => store.pictures.put({ replay: id, drawn_from: keepAs, drawn_at: Date.now(), png }))
        .catch((err) => log.debug({ err }, 'a picture was not kept'));
    }
    return png;
  }

  private async isMounted(hash: string, viewHash: string, options: RunOptions): Promise<boolean> {
    const { store, players } = this.service;
    const loadView = async (): Promise<string> => (await store.cartridges.get(hash))?.view ?? '';
    const isMounted = this.mountedViews.get(viewHash) ?? (await players.run(isMountedTask, loadView, options));
    this.mountedViews.set(viewHash, isMounted);
    return isMounted;
  }
}
