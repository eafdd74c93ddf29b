import { RetickError } from '../base/errors.ts';
import { isTree, type Tree } from '../base/json.ts';
import { FORMAT_VERSION, LIMITS } from '../base/limits.ts';
import { closedObject, findMismatch, integer } from '../base/schema.ts';
import { findLayoutFault } from '../game/fields.ts';
import { maxInputs, refuseAbove } from './bounds.ts';
import { checkInputsFit, readCommands, readEnding, readInputEntries, type TypedCommands } from './entries.ts';
import { commandsBetween, sizeOfCommands } from './log.ts';
import { parseJson } from './parse-json.ts';
import { HEADER_FIELDS, refuseNewer } from './schemas.ts';
import { checkpointIndex, formatOf, headerOf, isSealed, type Replay, type ReplayHeader, type Script } from './types.ts';
import { VIEW_CRASH_SCHEMA } from './view-crash.ts';

const LISTS = ['inputs', 'commands', 'moves', 'checkpoints'];
const HASH = /^[0-9a-f]{8}$/i;
const JSON_SCHEMA = closedObject(
  {
    format: integer(1, FORMAT_VERSION),
    ...HEADER_FIELDS,
    ticks: integer(0, LIMITS.ticks),
    ending: { type: 'object' },
    viewCrash: VIEW_CRASH_SCHEMA,
    ...Object.fromEntries(LISTS.map((list) => [list, { type: 'array' }])),
  },
  ['game', 'seed', 'ticks'],
);

interface JsonForm extends Partial<ReplayHeader>, Pick<Script, 'viewCrash'>, TypedCommands {
  readonly game: string;
  readonly seed: number;
  readonly ticks: number;
  readonly inputs?: unknown[];
  readonly checkpoints?: unknown[];
  readonly ending?: unknown;
}

/** Reads the JSON form. With checkpoints it is a replay; without, a script. */
export function parseReplay(text: string): Script {
  const form = checkOutline(parseJson(text));
  const script: Script = {
    ...headerOf(form),
    game: form.game,
    seed: form.seed,
    setup: form.setup ?? {},
    ticks: form.ticks,
    inputs: readInputEntries(form.inputs ?? [], form.ticks),
    ...readCommands(form, 1, form.ticks),
  };
  refuseAbove(
    LIMITS.commandBytes,
    sizeOfCommands(commandsBetween(script, 0, form.ticks)),
    'bytes of commands and moves',
  );
  if (!form.checkpoints?.length) return script;
  const replay = withCheckpoints(script, form.checkpoints);
  if (form.ending) replay.ending = readEnding(form.ending, form.ticks);
  if (form.viewCrash) replay.viewCrash = form.viewCrash;
  return replay;
}

/** Writes the JSON form, one entry a line so that it reads and diffs well. */
export function stringifyReplay(script: Script): string {
  const fields: Tree = {
    format: formatOf(script),
    ...headerOf(script),
    ticks: script.ticks,
    ending: script.ending,
    viewCrash: script.viewCrash,
    inputs: script.inputs,
    commands: script.commands,
    moves: script.moves,
  };
  if (isSealed(script)) {
    fields.checkpoints = script.checkpoints.map((hash, index) => ({
      tick: Math.min(index * script.tickRate, script.ticks),
      hash: hash.toString(16).padStart(8, '0'),
    }));
  }
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        `  "${key}": ${LISTS.includes(key) ? stringifyList(value as unknown[]) : JSON.stringify(value)}`,
    );
  return `{\n${lines.join(',\n')}\n}\n`;
}

function stringifyList(items: readonly unknown[]): string {
  return items.length === 0 ? '[]' : `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
}

function checkOutline(value: unknown): JsonForm {
  if (!isTree(value))
    throw new RetickError(
      'foreign_file',
      'This is JSON, but not a replay: a replay is an object with game, seed and ticks.',
    );
  refuseNewer('format', value.format);
  refuseNewer('engine', value.engine);
  if (typeof value.ticks === 'number') refuseAbove(LIMITS.ticks, value.ticks, 'ticks');
  const outline = { ...value };
  for (const list of LISTS) if (Array.isArray(value[list])) outline[list] = [];
  refuseAbove(
    LIMITS.sectionBytes,
    JSON.stringify(outline).length,
    'bytes outside its inputs, commands, moves and checkpoints',
  );
  const mismatch = findMismatch(JSON_SCHEMA, outline, '');
  if (mismatch) throw new RetickError('bad_replay', mismatch);
  return value as unknown as JsonForm;
}

function withCheckpoints(script: Script, items: readonly unknown[]): Replay {
  const {
    version,
    buttons,
    axes = {},
    tickRate = 60,
    players = 1,
    // Checkpoints that name no engine version are of the first.
    engine = 1,
    playedBy = 'script',
  } = script;
  if (version === undefined || !buttons)
    throw unsealed(`A replay with checkpoints needs ${buttons ? 'version' : 'buttons'} too.`);
  const layoutFault = findLayoutFault({ buttons, axes });
  if (layoutFault) throw new RetickError('bad_replay', layoutFault);
  refuseAbove(maxInputs(axes), script.inputs.length, 'inputs');
  checkInputsFit(script.inputs, { buttons, axes }, players, 'this replay');
  return {
    ...script,
    version,
    engine,
    tickRate,
    players,
    buttons,
    axes,
    playedBy,
    checkpoints: readCheckpoints(items, script.ticks, tickRate),
  };
}

function readCheckpoints(items: readonly unknown[], ticks: number, tickRate: number): number[] {
  const hashes = new Map<unknown, number>();
  items.forEach((item, index) => {
    if (
      !isTree(item) ||
      Object.keys(item).length !== 2 ||
      typeof item.tick !== 'number' ||
      typeof item.hash !== 'string' ||
      !HASH.test(item.hash)
    ) {
      throw unsealed(`checkpoints[${index}] must be a tick and a hash of eight hex digits.`);
    }
    if (hashes.has(item.tick)) throw unsealed(`checkpoints[${index}] repeats tick ${item.tick}.`);
    hashes.set(item.tick, Number.parseInt(item.hash, 16));
  });
  const checkpoints: number[] = [];
  for (let index = 0; index <= checkpointIndex(ticks, tickRate); index++) {
    const tick = Math.min(index * tickRate, ticks);
    const hash = hashes.get(tick);
    if (hash === undefined)
      throw unsealed(`checkpoints has none for tick ${tick}, which a replay of ${ticks} ticks needs.`);
    checkpoints.push(hash);
    hashes.delete(tick);
  }
  if (hashes.size > 0)
    throw unsealed(
      `checkpoints has one for tick ${[...hashes.keys()][0]}, which a replay of ${ticks} ticks does not take.`,
    );
  return checkpoints;
}

function unsealed(cause: string): RetickError {
  return new RetickError('bad_replay', `${cause} To play it as a script, remove checkpoints.`);
}
