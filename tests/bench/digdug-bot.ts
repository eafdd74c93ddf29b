// How the bots fare in each mode: npx tsx tests/bench/digdug-bot.ts [--seeds N] [--json]
import { parseArgs } from 'node:util';
import { record, verify } from 'retick';
import game from '../../machines/digdug/game.ts';

const { values } = parseArgs({ options: { seeds: { type: 'string', default: '50' }, json: { type: 'boolean' } } });
const MAX_TICKS = 60 * 60 * 15;

const CASES = [
  ['classic', 'skilled'],
  ['classic', 'random'],
  ['endless', 'skilled'],
  ['endless', 'random'],
];

const rows = CASES.map(([mode, bot]) => {
  const runs = Array.from({ length: Number(values.seeds) }, (_, index) => {
    const setup = { autoplayMenus: true, endless: mode === 'endless' };
    const options = { seed: index + 1, ticks: MAX_TICKS, bot, setup, checkEveryTick: false };
    const { replay, outcome, fault } = record(game, options);
    if (fault) throw fault;
    const events = [];
    verify(game, replay, { onEvents: (batch) => events.push(...batch) });
    return { replay, outcome, crushes: events.filter(({ type }) => type === 'enemy_crushed') };
  });
  const spread = (of) => {
    const sorted = runs.map(of).sort((a, b) => a - b);
    return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
  };
  return {
    mode,
    bot,
    won: runs.filter(({ outcome }) => outcome.won).length,
    clearedFive: runs.filter(({ outcome }) => outcome.won || outcome.round > 5).length,
    unfinished: runs.filter(({ outcome }) => !outcome.over).length,
    round: spread(({ outcome }) => outcome.round),
    score: spread(({ outcome }) => outcome.score),
    differentScores: new Set(runs.map(({ outcome }) => outcome.score)).size,
    seconds: spread(({ replay }) => Math.round(replay.ticks / 60)),
    crushes: spread(({ crushes }) => crushes.length),
    runsWithChain: runs.filter(({ crushes }) => crushes.some(({ chain }) => chain > 1)).length,
  };
});

if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
