// How long the bot survives: npx tsx tests/bench/spellloop-survival.ts [--rush] [--seeds N] [--minutes N] [--json]
import { parseArgs } from 'node:util';
import type { GameEvent } from '../../engine/game/state.ts';
import { record, seal } from '../../engine/run/record.ts';
import spellloop from '../../machines/spellloop/game.ts';
import { clockText } from '../../viewer/games/shared/text.ts';

const { values } = parseArgs({
  options: {
    rush: { type: 'boolean', default: false },
    seeds: { type: 'string', default: '20' },
    minutes: { type: 'string', default: '60' },
    json: { type: 'boolean' },
  },
});
const ticks = Number(values.minutes) * 3600;
const { rush } = values;

function play(seed: number) {
  const last: Record<string, GameEvent> = {};
  let seconds = 0;
  const onEvents = (events: readonly GameEvent[]) => {
    for (const event of events) {
      last[event.type] = event;
      if (typeof event.seconds === 'number') seconds = event.seconds;
    }
  };
  const options = { seed, ticks, checkEveryTick: false };
  const { outcome, fault } = record(spellloop, { ...options, setup: { rush }, bot: 'skilled', onEvents });
  if (fault) throw fault;
  const still = { game: 'spellloop', seed, setup: { rush, autoplayMenus: true }, ticks, inputs: [], commands: [] };
  return {
    seed,
    firstSpell: last.run_started?.spell,
    won: outcome.won,
    lasted: clockText(seconds),
    score: outcome.score,
    bosses: outcome.bosses,
    level: outcome.level,
    kills: outcome.kills,
    killer: last.player_died?.enemy ?? '',
    standingStill: clockText(seal(spellloop, still, { checkEveryTick: false }).replay.ticks / 60),
  };
}

const rows = Array.from({ length: Number(values.seeds) }, (_, index) => play(index + 1));
if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
