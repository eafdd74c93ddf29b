// SpellLoop's speed at 200 enemies, and its memory over a long run.
// npx tsx tests/bench/spellloop.ts [--seconds 300] [--live-seconds 30] [--minutes 60] [--json]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { advance, type Game, type Replay, start } from '../../engine/index.ts';
import { Cursor } from '../../engine/run/cursor.ts';
import { Playback } from '../../engine/run/playback.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { launchChromium } from '../support/chromium.ts';
import { crowdedReplay, wholeRunReplay } from './spellloop-logs.ts';

const ROUNDS = 7;
const WARM_UP_FRAMES = 120;
/** How wide the play page makes the picture, in a window of each size. */
const PICTURE_WIDTHS = { '1280x800': 896, '1920x1080': 1296 };
const HALF_FRAME_MILLISECONDS = 1000 / 120;

const { values: flags } = parseArgs({
  options: {
    seconds: { type: 'string', default: '300' },
    'live-seconds': { type: 'string', default: '30' },
    minutes: { type: 'string', default: '60' },
    json: { type: 'boolean' },
  },
});

const percentile = (samples: number[], share: number) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
const round = (value: number) => Number(value.toPrecision(3));

function timeAdvance(game: Game, replay: Replay) {
  const { state } = start(game, replay);
  const cursor = new Cursor(game, replay, 0, state.previousInputs);
  const stretches = [];
  for (let tick = 1; tick <= replay.ticks; tick++) {
    cursor.next();
    const { inputs, commands } = cursor;
    if (commands.length === 0 && stretches.at(-1)?.inputs === inputs) stretches.at(-1).ticks++;
    else stretches.push({ ticks: 1, inputs, commands });
  }
  const rounds = Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    advance(game, state, stretches);
    return ((performance.now() - began) * 1000) / replay.ticks;
  });
  const microseconds = percentile(rounds, 0.5);
  return {
    microsecondsPerTick: round(microseconds),
    timesRealTime: round(1e6 / game.tickRate / microseconds),
    target: 500,
  };
}

function figures(frames, read) {
  const [median, p99] = [0.5, 0.99].map((share) => percentile(frames.map(read), share));
  return { medianMs: round(median), p99Ms: round(p99), p99InHalfFrames: round(p99 / HALF_FRAME_MILLISECONDS) };
}

/** The end of the log, where the mage has the most spells. */
async function timeLive(game: Game, replay: Replay) {
  const from = Math.max(0, replay.ticks - Number(flags['live-seconds']) * game.tickRate - WARM_UP_FRAMES);
  const keyframe = Playback.start(game, replay).runTo(from).simulation.keyframe();
  const entry = fileURLToPath(new URL('spellloop-live.ts', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, globalName: 'bench', write: false });
  const browser = await launchChromium();
  try {
    const play = async (width: number, isPlainest: boolean) => {
      const page = await browser.newPage();
      await page.addScriptTag({ content: outputFiles[0].text });
      const { frames, checkpoint } = await page.evaluate(
        `bench.playLive(${JSON.stringify({ replay, keyframe, width, isPlainest })})`,
      );
      await page.close();
      if (checkpoint !== replay.checkpoints.at(-1)) throw new Error('Live play did not follow the log.');
      return frames.slice(WARM_UP_FRAMES);
    };
    const rows = {};
    for (const [window, width] of Object.entries(PICTURE_WIDTHS)) {
      const [frames, plainestFrames] = [await play(width, false), await play(width, true)];
      const both = ({ tick, draw }) => tick + draw;
      rows[`${window}: tick`] = figures(frames, ({ tick }) => tick);
      rows[`${window}: draw`] = figures(frames, ({ draw }) => draw);
      rows[`${window}: both, before the pixels are filled`] = figures(frames, ({ script }) => script);
      rows[`${window}: both`] = figures(frames, both);
      rows[`${window}: both, with the plainest view`] = figures(plainestFrames, both);
    }
    return rows;
  } finally {
    await browser.close();
  }
}

function weighRun(game: Game, minutes: number) {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const playback = Playback.start(game, wholeRunReplay(minutes));
  return [1, 2, 3, 4, 5, 6].map((sixth) => {
    const { simulation } = playback.runTo(Math.floor((minutes * 3600 * sixth) / 6));
    const stateKilobytes = round(JSON.stringify(simulation.peek()).length / 1024);
    collectGarbage();
    const heapMegabytes = round(process.memoryUsage().heapUsed / 1024 / 1024);
    return {
      minute: round((minutes * sixth) / 6),
      enemies: simulation.world.enemies.length,
      stateKilobytes,
      heapMegabytes,
    };
  });
}

// From its cartridge, as the platform runs it.
const spellloop = loadGame(await buildCartridge('spellloop'));
const crowded = crowdedReplay(Number(flags.seconds) * spellloop.tickRate);
const results = {
  advance: timeAdvance(spellloop, crowded),
  live: await timeLive(spellloop, crowded),
  memory: weighRun(spellloop, Number(flags.minutes)),
};
if (flags.json) console.log(JSON.stringify(results));
else for (const table of [{ advance: results.advance }, results.live, results.memory]) console.table(table);
