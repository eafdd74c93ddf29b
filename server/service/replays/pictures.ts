import { RetickError } from '../../../engine/base/index.ts';
import { NoChromiumError } from '../../headless/chromium.ts';
import type { Turn } from '../../pool/pool.ts';
import { whileWanted } from '../jobs/wanted.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import type { Peer } from './peer.ts';
import { pictureTask } from './picture-task.ts';
import { noSuchReplay, Refusal } from './refusal.ts';
import { readShowcasePicture } from './showcase-pictures.ts';
import { tickRateOf, timeLimitMilliseconds } from './time-limit.ts';

interface Drawing {
  readonly peers: Peer[];
  readonly png: Promise<Uint8Array | undefined>;
}

/** A picture costs a simulation up to its tick, so a replay's usual one comes from its first five minutes. */
const MAX_USUAL_TICK = 18_000;

/** The thick of the run, since the last tick is usually a result screen. */
export function usualTick(ticks: number): number {
  return Math.min(MAX_USUAL_TICK, Math.ceil(ticks * 0.6));
}

/** Draws replays on request. Each one's usual picture is kept in the store. */
export class Painter {
  private readonly service: Service;
  private readonly drawings = new Map<string, Drawing>();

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
    const tick = Math.min(row.ticks, wantedTick ?? usualTick(row.ticks));
    const drawnFrom = `${tick} ${row.cartridge} ${viewHash}`;
    const kept = await store.pictures.get(row.id, drawnFrom);
    if (kept) return kept;
    const key = `${row.id} ${drawnFrom}`;
    const keepAs = wantedTick === undefined ? drawnFrom : undefined;
    const client = `pictures ${peer.sender}`;
    const drawing =
      this.drawings.get(key) ?? this.begin(key, row.id, (signal) => this.draw(row, tick, keepAs, { client, signal }));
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

  private async draw(row: ReplayRow, tick: number, keepAs: string | undefined, turn: Turn): Promise<Uint8Array> {
    const { id, game, cartridge: hash } = row;
    const { store, players, log, needRoom } = this.service;
    const load = async () => {
      const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(hash)]);
      if (!file || !cartridge) throw noSuchReplay();
      return { cartridge, file, tick };
    };
    const limit = timeLimitMilliseconds(tick, tickRateOf(row));
    const png = await players.run(pictureTask, load, { ...turn, game, timeLimitMilliseconds: limit }).catch((error) => {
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
}
