// A match begins as a stored replay, and a room that is opened again takes it up from there.
import { decodeReplay, type Replay } from '../../../engine/replay/index.ts';
import { newId } from '../../protocol/ids.ts';
import { admit } from '../replays/intake.ts';
import { ROW_BYTES } from '../replays/quota.ts';
import { Matches } from '../store/matches.ts';
import { beginMatch } from '../store/rooms.ts';
import type { RoomRow } from '../store/tables.ts';
import { type RoomContext, type Rules, rulesOf } from './context.ts';
import { newSeed } from './create.ts';
import { roomMoved } from './refusals.ts';
import { type Sitter, sittersOf } from './seats.ts';
import { openMatchTask } from './tasks.ts';

export interface StoredMatch {
  readonly id: string;
  readonly replay: Replay;
  readonly nextChunk: number;
  readonly rules: Rules;
  readonly sitters: readonly Sitter[];
}

/** Stores the replay's first chunk, its players and the room's seats, in one transaction. */
export async function storeNewMatch(
  { service, holder }: RoomContext,
  room: RoomRow,
  sitters: readonly Sitter[],
  isFirst: boolean,
): Promise<StoredMatch> {
  const { sender, site, players } = room;
  // Only a player's first run of a seed ranks.
  const seed = isFirst ? room.seed : newSeed();
  const bot = sitters.find(({ bot }) => bot !== null)?.bot;
  const rules = await rulesOf(service, room);
  const { cartridge, turn } = rules;
  const playedBy = bot ? { bot } : 'person';
  const read = await service.players.run(
    openMatchTask,
    { cartridge, seed, setup: JSON.parse(room.setup), players, playedBy },
    turn,
  );
  await service.needRoom();
  await service.quota.spend({ sender, isOperator: false }, read.file.length + ROW_BYTES);
  // The first id was given out with the room, so someone may have recorded under it since.
  const keepsId = isFirst && !(await service.store.replays.wasDeleted(room.replay));
  for (let id = keepsId ? room.replay : newId(); ; id = newId()) {
    const arrival = { id, owner: null, sealed: 0, sender, site } as const;
    const admission = await admit(service, read, arrival, service.readers, async (db) => {
      if (!(await beginMatch(db, { id: room.id, replay: id, seed, seats: JSON.stringify(sitters) }, holder)))
        throw roomMoved();
      await new Matches(db).addPlayers(
        sitters.map(({ name, owner, claim }, seat) => ({ replay: id, seat, name, owner, claim, recorder: null })),
      );
    });
    if (admission) return { id, replay: decodeReplay(read.file).replay, nextChunk: 1, rules, sitters };
  }
}

/** Undefined if the room has had no match, or its last can be neither continued nor shown. */
export async function loadMatch({ service }: RoomContext, room: RoomRow): Promise<StoredMatch | undefined> {
  const { replays, chunks, matches } = service.store;
  const row = room.seats === null ? undefined : await replays.get(room.replay);
  if (!row || (row.sealed && !row.finished)) return undefined;
  const file = await chunks.file(row.id);
  if (!file) return undefined;
  const { replay } = decodeReplay(file);
  // The server that held the room before may have stored one more chunk between the two reads.
  if (replay.ticks !== row.ticks) throw roomMoved();
  const sitters = sittersOf(room);
  // A name that was given since the match began is kept only with the match.
  for (const { seat, name } of await matches.playersOf(row.id)) sitters[seat] = { ...sitters[seat]!, name };
  return { id: row.id, replay, nextChunk: row.next_chunk, rules: await rulesOf(service, room), sitters };
}
