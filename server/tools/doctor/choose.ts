import type { Script } from '../../../engine/replay/index.ts';
import { addMarks, type Marks } from '../explore/marked.ts';
import type { RunResult } from '../explore/run.ts';
import { cutAt, type Play } from '../explore/trail.ts';

const MAX_FAILED_SCRIPTS = 4;
const MAX_SCRIPTS = 12;

/**
 * Examining a tick costs many times more than playing it. So this picks, within a budget of ticks, the plays that
 * failed, and then each time the one that adds most branches.
 */
export function chooseScripts(runs: readonly RunResult[], budgetTicks: number): Script[] {
  const failed = runs.filter((run) => run.failed).map(({ plays }) => plays.at(-1)!);
  const left = new Set(runs.flatMap(({ plays }) => plays).filter((play) => !failed.includes(play)));
  const first = failed.sort((a, b) => a.script.ticks - b.script.ticks).slice(0, MAX_FAILED_SCRIPTS);
  const scripts: Script[] = [];
  let covered: Marks = new Uint8Array();
  for (let ticksLeft = budgetTicks; scripts.length < MAX_SCRIPTS && (ticksLeft > 0 || scripts.length === 0); ) {
    const play = first.shift() ?? bestOf(left, covered);
    if (!play) break;
    left.delete(play);
    covered = addMarks(covered, play.marks);
    scripts.push(cutAt(play.script, Math.min(play.script.ticks, ticksLeft)));
    ticksLeft -= play.script.ticks;
  }
  return scripts;
}

/** Among equals, the longest. */
function bestOf(plays: Iterable<Play>, covered: Marks): Play | undefined {
  const rated = [...plays].map((play) => ({
    play,
    added: play.marks.reduce((sum, mark, branch) => sum + (covered[branch] ? 0 : mark), 0),
  }));
  return rated.sort((a, b) => b.added - a.added || b.play.script.ticks - a.play.script.ticks)[0]?.play;
}
