import { newSecret } from '../../protocol/ids.ts';
import type { Service } from '../replays/context.ts';
import { Refusal, refusalFor } from '../replays/refusal.ts';
import type { Holder } from '../store/rooms.ts';
import type { RoomContext } from './context.ts';
import { ROOM_LIMITS } from './limits.ts';
import type { RoomMetrics } from './metrics.ts';
import { noSuchRoom, restarting, roomMoved } from './refusals.ts';
import { Room } from './room.ts';
import { loadMatch } from './stored-match.ts';

export interface HostOptions {
  /** How many rooms this server runs at once. */
  readonly maxRooms?: number;
  /** How long an empty room lasts. */
  readonly emptyRoomMilliseconds?: number;
}

const ADVANCE_MILLISECONDS = 25;
const CHECK_MILLISECONDS = 1000;
/** Renewed at each check. A dead server's rooms wait this long for another. */
const LEASE_MILLISECONDS = 3000;
/** An empty room stays in memory this long, so that a short break loses not even the second that is not stored yet. */
const LINGER_MILLISECONDS = 10_000;
const SWEEPS_IN_A_LIFE = 30;

/** Runs the rooms whose leases this server holds. */
export class RoomHost {
  private readonly context: RoomContext;
  private readonly maxRooms: number;
  private readonly lingerMilliseconds: number;
  private readonly rooms = new Map<string, Room>();
  private readonly opening = new Map<string, Promise<Room | Holder>>();
  private readonly closing = new Map<string, Promise<void>>();
  private readonly timers: NodeJS.Timeout[];
  private advancing: NodeJS.Timeout | undefined;
  private renewing: Promise<void> | undefined;
  private expiring: Promise<void> | undefined;
  private isClosed = false;

  /** `ownUrl` is asked for only once the server listens. */
  constructor(service: Service, metrics: RoomMetrics, ownUrl: () => string, options: HostOptions) {
    const { maxRooms = ROOM_LIMITS.openRooms, emptyRoomMilliseconds = ROOM_LIMITS.emptyMilliseconds } = options;
    const holder = {
      key: newSecret(),
      get url() {
        return ownUrl();
      },
    };
    this.context = { service, holder, metrics };
    this.maxRooms = maxRooms;
    this.lingerMilliseconds = Math.min(LINGER_MILLISECONDS, emptyRoomMilliseconds);
    const expire = (): void => {
      this.expiring ??= service.store.rooms
        .expire(emptyRoomMilliseconds)
        .catch((err) => service.log.warn({ err }, 'could not delete the expired rooms'))
        .finally(() => (this.expiring = undefined));
    };
    this.timers = [
      setInterval(() => this.check(), CHECK_MILLISECONDS),
      setInterval(expire, emptyRoomMilliseconds / SWEEPS_IN_A_LIFE),
    ];
  }

  get key(): string {
    return this.context.holder.key;
  }

  /** The room, which this server takes if no other holds it. Otherwise that other server. */
  async find(id: string): Promise<Room | Holder> {
    await this.closing.get(id);
    if (this.isClosed) throw restarting();
    const found = this.rooms.get(id) ?? this.opening.get(id);
    if (found) return found;
    const opening = this.open(id).finally(() => this.opening.delete(id));
    this.opening.set(id, opening);
    return opening;
  }

  /** Stores what waits and gives up each lease, so that another server can go on at once. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const timer of this.timers) clearInterval(timer);
    await Promise.allSettled(this.opening.values());
    for (const room of this.rooms.values()) this.shut(room, restarting());
    await Promise.all([...this.closing.values(), this.renewing, this.expiring]);
  }

  private async open(id: string): Promise<Room | Holder> {
    const { service, holder } = this.context;
    const { rooms } = service.store;
    const isFull = this.rooms.size + this.opening.size >= this.maxRooms;
    const row = await (isFull ? rooms.get(id) : rooms.hold(id, holder, LEASE_MILLISECONDS));
    if (!row) throw noSuchRoom();
    if (row.holder !== null && row.holder !== holder.key) return { key: row.holder, url: row.holder_url! };
    if (isFull)
      throw new Refusal(
        503,
        'server_full',
        `This server is running its limit of ${this.maxRooms} rooms. Try again soon.`,
      );
    // Its holder gave it up between the two queries.
    if (row.holder === null) throw roomMoved();
    const room: Room = new Room(this.context, row, await loadMatch(this.context, row), (error) => {
      const refusal = refusalFor(error);
      if (refusal.code !== 'room_moved') service.log.warn({ err: error }, 'a room was closed');
      this.shut(room, refusal);
    });
    this.rooms.set(id, room);
    this.advancing ??= setInterval(() => this.advance(), ADVANCE_MILLISECONDS);
    return room;
  }

  private advance(): void {
    const now = performance.now();
    for (const room of this.rooms.values()) room.match?.advance(now);
  }

  private check(): void {
    const now = performance.now();
    const { metrics } = this.context;
    const counts = { lobby: 0, playing: 0, over: 0 };
    let unstoredChunks = 0;
    for (const room of this.rooms.values()) {
      counts[room.phase]++;
      const unstored = room.match?.unstoredChunks ?? 0;
      unstoredChunks += unstored;
      if (room.emptyMilliseconds(now) > this.lingerMilliseconds && unstored === 0)
        this.shut(room, roomMoved(), () => room.match?.verifyAsItIs());
    }
    for (const [phase, count] of Object.entries(counts)) metrics.rooms.set({ phase }, count);
    metrics.unstoredChunks.set(unstoredChunks);
    if (this.rooms.size > 0) this.renewing ??= this.renew().finally(() => (this.renewing = undefined));
  }

  /** While the store is away no other server can take a room either, so the matches go on. */
  private async renew(): Promise<void> {
    const { service, holder } = this.context;
    const rooms = [...this.rooms.values()];
    const ids = rooms.map(({ id }) => id);
    const held = await service.store.rooms.renew(ids, holder, LEASE_MILLISECONDS).catch(() => undefined);
    for (const room of rooms) if (held && !held.has(room.id)) this.shut(room, roomMoved());
  }

  private shut(room: Room, refusal: Refusal, afterwards?: () => Promise<void> | undefined): void {
    const { service, holder } = this.context;
    if (this.rooms.get(room.id) !== room) return;
    this.rooms.delete(room.id);
    if (this.rooms.size === 0) {
      clearInterval(this.advancing);
      this.advancing = undefined;
    }
    const closing = room
      .close(refusal)
      .then(afterwards)
      .then(() => service.store.rooms.release(room.id, holder))
      .catch((err) => service.log.warn({ err }, 'could not give up a room'))
      .finally(() => this.closing.delete(room.id));
    this.closing.set(room.id, closing);
  }
}
