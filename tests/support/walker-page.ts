import { join } from 'node:path';
import { writeFiles } from './cli.ts';

/** A page written without Retick, laid out as Vite builds one. It waits for its button, and moves on Z and X. */
export const WALKER = {
  'index.html': `<!doctype html><title>Walker</title><script type="module" src="/assets/game.js"></script>
<button id="go">Go</button><p id="steps"></p><canvas width="200" height="100"></canvas>`,
  'assets/level.json': '{ "stride": 3 }',
  'assets/game.js': `const FLAG_FRAME = 75;
const context = document.querySelector('canvas').getContext('2d');
const walker = { x: 100, steps: 0, frames: 0, stride: 0, isPlaying: false };
fetch('/assets/level.json').then((answer) => answer.json()).then(({ stride }) => { walker.stride = stride; });
go.onclick = () => { walker.isPlaying = true; go.remove(); globalThis.retick?.event('started'); };
addEventListener('keydown', ({ code }) => {
  if (!walker.isPlaying || (code !== 'KeyZ' && code !== 'KeyX')) return;
  walker.x += (code === 'KeyX' ? walker.stride : -walker.stride) * Math.random();
  steps.textContent = ++walker.steps;
  globalThis.retick?.score(walker.steps);
});
globalThis.retick?.state(() => walker);
requestAnimationFrame(function frame() {
  context.clearRect(0, 0, 200, 100);
  context.fillRect(walker.x, 50, 10, ++walker.frames >= FLAG_FRAME ? 20 : 10);
  requestAnimationFrame(frame);
});
`,
};

/** Writes it to `parent/walker`, with this edit to its code. */
export function writeWalker(parent: string, edit = (code: string) => code): string {
  const folder = join(parent, 'walker');
  writeFiles(folder, { ...WALKER, 'assets/game.js': edit(WALKER['assets/game.js']) });
  return folder;
}
