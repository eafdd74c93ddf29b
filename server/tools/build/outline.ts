import { RetickError } from '../../../engine/base/index.ts';
import { type Game, ONE_SEAT } from '../../../engine/game/index.ts';
import { CAPTURED_VERSION, openArchive } from '../../cartridges/captured/archive.ts';
import { isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { type Loadable, unplayedGame } from '../../cartridges/load.ts';
import { StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { defineTask, type Task } from '../../pool/task.ts';

/** What a game says of itself. */
export type Outline = Pick<Game, 'id' | 'version' | 'title' | 'description' | 'tickRate' | 'seats'> & {
  readonly bots: string[];
};

/** A captured game's tick is a frame, of whatever length. This many stand between two checkpoints. */
const CAPTURED_TICK_RATE = 60;

export const outlineTask: Task<Loadable, Outline> = defineTask(import.meta.url, 'outlineTask', (cartridge) => {
  const { id, version, title, description, tickRate, seats, bots } = unplayedGame(cartridge);
  return { id, version, title, description, tickRate, seats, bots: Object.keys(bots) };
});

/** Loads a game in the pool, since a module's top-level code can do all the harm that a rule can. */
export async function outlineOf(pool: TaskRunner, { hash, game, rules, sourceMap }: Loadable): Promise<Outline> {
  if (isCapturedCartridge({ rules })) {
    const { title } = openArchive({ hash, game, rules });
    return {
      id: game,
      version: CAPTURED_VERSION,
      title,
      description: '',
      tickRate: CAPTURED_TICK_RATE,
      seats: ONE_SEAT,
      bots: ['random'],
    };
  }
  return pool.run(outlineTask, { hash, game, rules, sourceMap }, { game, client: 'loading' }).catch((error) => {
    throw error instanceof StoppedError ? new RetickError('bad_game', error.message) : error;
  });
}
