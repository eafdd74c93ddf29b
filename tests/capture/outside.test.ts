import { afterAll, beforeAll, expect, test } from 'vitest';
import { markImports } from '../../server/cartridges/captured/imports.ts';
import { PATIENTLY } from '../support/browser.ts';
import { checkHazard } from './hazards.ts';
import { HAZARDS } from './outside-hazards.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.close());

test.for(HAZARDS)('the page $page replays as it was played', async (each) => {
  const sentBefore = rig.requests.length;
  const { leaks } = await checkHazard(rig, each);
  expect(leaks.map(({ api }) => api)).toEqual(each.page === 'sandbox' ? ['indexedDB'] : []);
  const sent = rig.requests.slice(sentBefore).filter((path) => path.includes('api/'));
  expect(sent.sort()).toEqual(each.page === 'requests' ? ['/api/scores', '/api/seen'] : []);
});

test('APIs that a replay cannot repeat go on working, and are named', async () => {
  const player = await rig.record('unsupported');
  await player.frames(1);
  await expect
    .poll(async () => {
      await player.page.mouse.move(50, 50);
      await player.page.mouse.move(60, 60);
      return (await player.frames(1)).leaks;
    }, PATIENTLY)
    .toHaveLength(4);
  const { leaks, state } = await player.frames(1);
  await player.close();
  expect(state).toBe('stable');
  expect(leaks.map(({ api }) => api)).toEqual([
    'RTCPeerConnection',
    'transferControlToOffscreen',
    'AnalyserNode',
    'the pointerrawupdate event',
  ]);
  expect(leaks[0]!.place).toMatchObject({ file: 'index.html', line: 3 });
});

test('import() is marked where it is a call, once, and on its own line', () => {
  const code = 'class A { import(a) {} }\nconst text = "import(a)";\nawait import(\n"./a.js");';
  const marked = markImports(code);
  expect(marked.split('\n').map((line) => line.includes('__retickImport'))).toEqual([false, false, true, false]);
  expect(markImports(marked)).toBe(marked);
  expect(markImports('import( "')).toBe('import( "');
});
