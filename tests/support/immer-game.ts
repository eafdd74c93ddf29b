import { produce } from 'immer';
import { defineGame } from 'retick';

export default defineGame({
  id: 'tally',
  version: 1,
  input: { buttons: ['up'] },
  init: () => ({ count: 0 }),
  tick(world) {
    world.count = produce({ count: world.count }, (draft) => {
      draft.count += 7;
    }).count;
  },
  outcome: (world) => ({ score: world.count, over: false }),
});
