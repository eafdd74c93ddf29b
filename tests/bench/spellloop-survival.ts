// How long the bot survives: npx tsx tests/bench/spellloop-survival.ts [--seeds N] [--minutes N] [--json]
import { parseArgs } from 'node:util';
import type { GameEvent } from '../../engine/game/state.ts';
import { record, seal } from '../../engine/run/record.ts';
import spellloop from '../../machines/spellloop/game.ts';
import { clockText } from '../../viewer/games/shared/text.ts';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '20' },
    minutes: { type: 'string', default: '60' },
    json: { type: 'boolean' },
  },
});
const ticks = Number(values.minutes) * 3600;

function play(seed: number) {
  let lastHit: GameEvent | undefined;
  const onEvents = (events: readonly GameEvent[]) => {
    lastHit = events.findLast(({ type }) => type === 'player_hurt') ?? lastHit;
  };
  const { outcome, replay, fault } = record(spellloop, {
    seed,
    ticks,
    bot: 'skilled',
    checkEveryTick: false,
    onEvents,
  });
  if (fault) throw fault;
  const still = { game: 'spellloop', seed, setup: { autoplayMenus: true }, ticks, inputs: [], commands: [] };
  return {
    seed,
    survived: clockText(outcome.score),
    bosses: outcome.bosses,
    level: outcome.level,
    kills: outcome.kills,
    killedBy: outcome.over ? lastHit?.by : 'nothing',
    inputsPerSecond: Number(((replay.inputs.length * 60) / replay.ticks).toFixed(1)),
    standingStill: clockText(seal(spellloop, still, { checkEveryTick: false }).outcome.score),
  };
}

const rows = Array.from({ length: Number(values.seeds) }, (_, index) => play(index + 1));
if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
