// How the skilled bot fares in Gardening & Genetics: npx tsx tests/bench/garden.ts [--seeds N] [--players N] [--setup JSON] [--json]
import { parseArgs } from 'node:util';
import { record } from 'retick';
import garden from '../../machines/garden/game.ts';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '20' },
    players: { type: 'string', default: '1' },
    setup: { type: 'string', default: '{}' },
    json: { type: 'boolean' },
  },
});

const rows = Array.from({ length: Number(values.seeds) }, (_, index) => {
  const seed = index + 1;
  const counts: Record<string, number> = {};
  const { replay, outcome, fault } = record(garden, {
    seed,
    players: Number(values.players),
    setup: JSON.parse(values.setup),
    ticks: 108_000,
    bot: 'skilled',
    checkEveryTick: false,
    onEvents(events) {
      for (const { type } of events) counts[type] = (counts[type] ?? 0) + 1;
    },
  });
  if (fault) throw fault;
  const seconds = replay.ticks / garden.tickRate;
  return {
    seed,
    ending: outcome.won ? 'victory' : outcome.death ? `killed by ${outcome.death.cause}` : 'unfinished',
    level: outcome.level,
    rooms: outcome.roomsCleared,
    mutations: counts.mutation_chosen ?? 0,
    hits: counts.player_hurt ?? 0,
    dashes: counts.dashed ?? 0,
    score: outcome.score,
    minutes: Number((seconds / 60).toFixed(1)),
    keyChangesPerSecond: Number((replay.inputs.length / seconds).toFixed(1)),
  };
});

if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
