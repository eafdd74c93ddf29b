import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { duplicate, listChoices, messageOf, RetickError, toJson } from '../../../engine/base/index.ts';
import type { State } from '../../../engine/game/index.ts';
import { Playback, record } from '../../../engine/run/index.ts';
import { writeFileSafely } from '../../base/files.ts';
import { openView } from '../../cartridges/canvas-view.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { findFrozen, frozenName } from '../../cartridges/frozen.ts';
import { freshGame, unplayedGame } from '../../cartridges/load.ts';
import { isMountedView, worldFieldsRead } from '../../cartridges/view-kind.ts';
import { Pool } from '../../pool/pool.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { findUnknownFields } from './unknown-fields.ts';

export interface Fitting {
  /** With the view that its replays should have. */
  readonly cartridge: Cartridge;
  /** Why that is still the earlier view. */
  readonly misfit?: string;
}

/** What went wrong in drawing one state. A fault is worse than a stray value. */
interface Trouble {
  readonly fault?: string;
  readonly stray?: string;
}

const TRIAL_TICKS = 1800;
const TICKS_BETWEEN_PICTURES = 60;
const STRAY_VALUE = /\b(undefined|NaN)\b/;

/**
 * A cartridge is named by its rules alone, so a new view may come under a hash that has replays. It takes the place of
 * the `earlier` one unless it was written for other rules, as when a view is saved before the field that it reads.
 */
export async function fitView(pool: Pool, cartridge: Cartridge, earlier: Cartridge | undefined): Promise<Fitting> {
  if (!earlier || earlier.view === cartridge.view) return { cartridge };
  const misfit = await pool
    .run(misfitTask, { cartridge, earlier: earlier.view }, { game: cartridge.game, client: 'loading' })
    .catch((error) => {
      if (error instanceof RetickError) return error.message;
      throw error;
    });
  return misfit === undefined
    ? { cartridge }
    : { cartridge: { ...cartridge, view: earlier.view, viewSourceMap: undefined }, misfit };
}

/** Drawing finds what goes wrong where the bots get to. Reading the code finds a new field wherever it is used. */
export const misfitTask: Task<{ cartridge: Cartridge; earlier: string | null }, string | undefined> = defineTask(
  import.meta.url,
  'misfitTask',
  async ({ cartridge, earlier }) => {
    const { view, rules, game } = cartridge;
    if (view === null) return 'There is no view any more.';
    if (await isMountedView(view)) return misfitOfFields(await unknownWorldFields(view, rules, earlier));
    const states: State[] = [];
    for (const bot of Object.keys(unplayedGame(cartridge).bots)) states.push(...(await statesReached(cartridge, bot)));
    const now = await tryDrawing(view, game, states);
    const before = earlier === null || (await isMountedView(earlier)) ? [] : await tryDrawing(earlier, game, states);
    for (const [index, { fault, stray }] of now.entries()) {
      const old = before[index] ?? {};
      const worse = !old.fault && (fault ?? (!old.stray && stray));
      if (worse) return `At tick ${states[index]!.tick} of a bot's run, ${worse}.`;
    }
    const mendsFault = now.some(({ fault }, index) => !fault && before[index]?.fault);
    const unknown = mendsFault
      ? []
      : await findUnknownFields(view, [rules, earlier ?? '', JSON.stringify(toJson(states))]);
    return misfitOfFields(unknown);
  },
);

function misfitOfFields(unknown: readonly string[]): string | undefined {
  return unknown.length > 0 ? `It reads ${listChoices(unknown)}, which these rules do not have.` : undefined;
}

/** All that can be told of a mounted view, which does not run without a browser. */
async function unknownWorldFields(view: string, rules: string, earlier: string | null): Promise<string[]> {
  const known = new Set([...(rules.match(/[\w$]+/g) ?? []), ...(await worldFieldsRead(earlier ?? ''))]);
  return (await worldFieldsRead(view)).filter((field) => !known.has(field) && !(field in []));
}

async function statesReached(cartridge: Cartridge, bot: string): Promise<State[]> {
  const states: State[] = [];
  try {
    const { replay } = record(await freshGame(cartridge), { seed: 1, ticks: TRIAL_TICKS, bot });
    Playback.start(await freshGame(cartridge), replay).once((playback) => {
      for (let tick = 0; tick < replay.ticks + TICKS_BETWEEN_PICTURES; tick += TICKS_BETWEEN_PICTURES)
        states.push(duplicate(playback.runTo(Math.min(tick, replay.ticks)).simulation.peek()));
    });
  } catch (error) {
    // Rules that fail, or that need a setup, say nothing about the view.
    if (!(error instanceof RetickError)) throw error;
  }
  return states;
}

async function tryDrawing(view: string, game: string, states: readonly State[]): Promise<Trouble[]> {
  const faultOf = (error: unknown): Trouble => ({ fault: `it fails: ${messageOf(error)}` });
  try {
    const draw = await openView(view, game);
    return states.map((state) => {
      const strays: string[] = [];
      try {
        draw(state, (context) => watchForStrays(context, strays));
        return strays[0] ? { stray: strays[0] } : {};
      } catch (error) {
        return faultOf(error);
      }
    });
  } catch (error) {
    return states.map(() => faultOf(error));
  }
}

/** A missing field seldom throws. More often it reaches the canvas as NaN, or as the word "undefined". */
function watchForStrays(context: SKRSContext2D, strays: string[]): SKRSContext2D {
  return new Proxy(context, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]) => {
        // An optional argument may well be undefined, and those come last.
        const given = args.slice(0, args.findLastIndex((value) => value !== undefined) + 1);
        const [stray] =
          STRAY_VALUE.exec(
            given
              .filter((value) => Object(value) !== value)
              .map(String)
              .join(),
          ) ?? [];
        if (stray) strays.push(`it passes ${stray} to ${String(name)}`);
        return member.apply(target, args);
      };
    },
    set: (target, name, value) => Reflect.set(target, name, value),
  });
}

/**
 * Writes a cartridge into a folder. Its source map is left out, because it contains this machine's paths. If its view
 * does not fit, the one that the folder has stays, or else that of `stored`, the same cartridge from elsewhere.
 */
export async function freezeCartridge(folder: string, cartridge: Cartridge, stored?: Cartridge): Promise<string> {
  const file = join(folder, frozenName(cartridge));
  const earlier = (await findFrozen(folder, cartridge).catch(() => undefined)) ?? stored;
  const { hash, game, version, rules, view } = (await fitView(new Pool({ readyThreads: 0 }), cartridge, earlier))
    .cartridge;
  await writeFileSafely(file, gzipSync(JSON.stringify({ hash, game, version, rules, view }), { level: 9 }));
  return file;
}
