import { formatClock } from '../../../engine/base/index.ts';
import { note } from './output.ts';

const LOG_LINE_MILLISECONDS = 5000;
const QUIET_MILLISECONDS = 30_000;
const BAR_WIDTH = 24;

/** Shows on standard error how far a survey is: one moving line at a terminal, a line now and then in a log. */
export function progressMeter(total: number, isShared: boolean): (waiting: number) => void {
  const began = Date.now();
  let waitingAtFirst: number | undefined;
  let [shownAt, movedAt, lastWaiting] = [began, began, -1];
  return (waiting) => {
    const now = Date.now();
    waitingAtFirst ??= waiting;
    if (waiting !== lastWaiting) [movedAt, lastWaiting] = [now, waiting];
    if (isShared && now - movedAt > QUIET_MILLISECONDS) {
      movedAt = Infinity;
      if (process.stderr.isTTY) process.stderr.write('\n');
      note('No result for a while. Check that a retick worker runs; the jobs of one that died are given out again.');
    }
    const ran = waitingAtFirst - waiting;
    const left = ran > 0 && waiting > 0 ? `, about ${formatClock(((now - began) * waiting) / ran, 1000)} left` : '';
    const text = `${total - waiting} of ${total} replays${left}`;
    if (process.stderr.isTTY) {
      const bar = '█'.repeat(Math.floor((BAR_WIDTH * (total - waiting)) / total)).padEnd(BAR_WIDTH, '░');
      process.stderr.write(`\r\x1b[K${waiting > 0 ? `${bar} ${text}` : ''}`);
    } else if (waiting === 0 || now - shownAt >= LOG_LINE_MILLISECONDS) {
      shownAt = now;
      note(text);
    }
  };
}
