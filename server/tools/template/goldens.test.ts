import { testGoldens } from 'retick/vitest';

testGoldens('replays', { everyState: true });
