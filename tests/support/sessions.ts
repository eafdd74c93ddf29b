import type { Game } from '../../engine/game/game.ts';
import type { Move } from '../../engine/game/state.ts';
import type { Replay } from '../../engine/replay/types.ts';
import { recordBranch } from '../../engine/run/branch.ts';
import { Playback } from '../../engine/run/playback.ts';
import { Recorder, type RecorderOptions } from '../../engine/run/recorder.ts';
import { newId } from '../../server/protocol/ids.ts';
import climb from './climb.ts';
import { type Client, OWNER } from './server.ts';

let lastSeed = 1000;

export interface PlayOptions extends Partial<RecorderOptions> {
  game?: Game;
  seconds?: number;
  /** Leaves it without an ending. */
  unfinished?: boolean;
  /** Plays on from a tick of another replay. */
  from?: { replay: Replay; tick: number };
  /** Changes which keys are pressed. */
  style?: number;
  /** Made at the start of each second. */
  moves?: Move[];
}

/** A session as a page records it, in one chunk a second. Each gets a seed of its own unless told. */
export function play({
  game = climb as Game,
  seconds = 3,
  unfinished,
  from,
  style = 0,
  moves,
  ...rest
}: PlayOptions = {}) {
  const options = { seed: ++lastSeed, mode: 'fast' as const, checkEveryTick: false, ...rest };
  const recorder = from
    ? recordBranch(game, from.replay, Playback.start(game, from.replay).runTo(from.tick).simulation.keyframe(), options)
    : Recorder.start(game, options);
  const chunks: Uint8Array[] = [];
  for (let second = 0; second < seconds; second++) {
    for (let tick = 0; tick < 60; tick++)
      recorder.tick([{ [game.input.buttons[0]!]: (tick + style) % 24 < 12 }], tick === 0 ? moves : []);
    chunks.push(recorder.flush()!);
  }
  if (!unfinished) {
    recorder.quit();
    chunks.push(recorder.flush()!);
  }
  const { replay, simulation } = recorder;
  return { id: newId(), chunks, replay, file: Buffer.concat(chunks), outcome: simulation.outcome() };
}

export type Session = Pick<ReturnType<typeof play>, 'id' | 'chunks'>;

export async function putChunk(server: Client, { id, chunks }: Session, number: number, secret = OWNER) {
  return answerOf(server.send(`/api/replays/${id}/chunks/${number}`, { method: 'PUT', body: chunks[number], secret }));
}

/** Sends the chunks from `first` up to `end` in order, and gives the session's id. */
export async function sendSession(
  server: Client,
  session: Session,
  secret = OWNER,
  first = 0,
  end = session.chunks.length,
) {
  for (let number = first; number < end; number++) {
    const answer = await putChunk(server, session, number, secret);
    if (answer.status !== 200) throw new Error(`Chunk ${number}: ${JSON.stringify(answer)}`);
  }
  return session.id;
}

/** The body's fields, with the HTTP status as `status`. */
export async function answerOf(sent: Promise<Response>) {
  const response = await sent;
  return { ...(await response.json()), status: response.status };
}
