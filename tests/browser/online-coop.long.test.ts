import { expect, test } from 'vitest';
import { findFirefox } from '../support/firefox.ts';
import { playCoop } from '../support/online-coop.ts';

test.skipIf(!findFirefox())(
  'Chromium and Firefox play co-op over a slow line, through a reload and a killed server',
  async () => {
    const { seen, info, storedTicks, keptTicks, faults } = await playCoop(8);
    expect(faults).toEqual([]);
    expect(storedTicks).toBeGreaterThan(8 * 60);
    expect(keptTicks).toBeGreaterThanOrEqual(storedTicks);
    expect(info.status).toBe('verified');
    const stored = { ticks: info.ticks, score: info.outcome.score, desyncs: [] };
    expect(seen).toEqual([stored, stored]);
  },
  300_000,
);
