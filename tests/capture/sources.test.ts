import { afterAll, beforeAll, test } from 'vitest';
import { math } from '../../engine/numbers/index.ts';
import { checkHazard, type Hazard } from './hazards.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.close());

const HAZARDS: Hazard[] = [
  {
    page: 'timers',
    state: {
      order: ['parser', 'parsed', 'zero', 'its promises', 'text', 'message', 'task', 'idle', 'frame', 'late'],
      loaded: 'complete',
      fast: 80,
      frames: 64,
      waited: 5,
    },
  },
  { page: 'random', state: { fixed: math.atan2(3, 7) } },
  {
    page: 'keys',
    async play({ page: { keyboard }, frames }) {
      await keyboard.down('ArrowDown');
      await frames(3);
      await keyboard.down('ArrowDown');
      await keyboard.up('ArrowDown');
      await keyboard.press('Shift+KeyA');
    },
    state: {
      down: ['40,ArrowDown,false,false', '40,ArrowDown,true,false', '16,ShiftLeft,false,true', '65,KeyA,false,true'],
      up: [40, 65, 16],
      pressed: ['A'],
      scrollY: 0,
    },
  },
];

test.for(HAZARDS)('the page $page replays as it was played', (hazard) => checkHazard(rig, hazard));
