import { Pool, type PoolOptions } from './pool.ts';

/** RETICK_TICK_SECONDS sets how long a single tick may take. */
export function openPool(options: PoolOptions = {}): Pool {
  const seconds = Number(process.env.RETICK_TICK_SECONDS);
  return new Pool({ ...(seconds > 0 && { stallMilliseconds: seconds * 1000 }), ...options });
}

/** Lends a pool to one job. */
export async function withPool<Result>(
  run: (pool: Pool) => Promise<Result>,
  options: PoolOptions = {},
): Promise<Result> {
  const pool = openPool(options);
  try {
    return await run(pool);
  } finally {
    await pool.close();
  }
}

/** Works on a few items at a time, so that a long list holds few files open, and reports results in the list's order. */
export async function mapInOrder<Item, Result>(
  items: readonly Item[],
  atOnce: number,
  work: (item: Item) => Promise<Result>,
  report: (result: Result) => void = () => {},
): Promise<Result[]> {
  const results: Result[] = [];
  let [started, reported] = [0, 0];
  const lane = async (): Promise<void> => {
    while (started < items.length) {
      const index = started++;
      results[index] = await work(items[index]!);
      while (reported in results) report(results[reported++]!);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return results;
}
