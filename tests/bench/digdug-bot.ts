// How the skilled bot fares: npx tsx tests/bench/digdug-bot.ts [--seeds N] [--json]
import { parseArgs } from 'node:util';
import { record } from 'retick';
import game from '../../machines/digdug/game.ts';

const { values } = parseArgs({ options: { seeds: { type: 'string', default: '50' }, json: { type: 'boolean' } } });
const MAX_TICKS = 60 * 60 * 15;

const rows = ['skilled', 'random'].map((bot) => {
  const runs = Array.from({ length: Number(values.seeds) }, (_, index) => {
    const { replay, outcome, fault } = record(game, { seed: index + 1, ticks: MAX_TICKS, bot, checkEveryTick: false });
    if (fault) throw fault;
    return { replay, outcome };
  });
  const mean = (of) => Number((runs.reduce((sum, run) => sum + of(run), 0) / runs.length).toFixed(1));
  return {
    bot,
    runs: runs.length,
    won: runs.filter(({ outcome }) => outcome.won).length,
    unfinished: runs.filter(({ outcome }) => !outcome.over).length,
    meanRound: mean(({ outcome }) => outcome.round),
    meanScore: mean(({ outcome }) => outcome.score),
    meanSeconds: mean(({ replay }) => replay.ticks / 60),
    keyChangesASecond: mean(({ replay }) => replay.inputs.length / (replay.ticks / 60)),
  };
});

if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
