import { Pool, type PoolOptions } from './pool.ts';

/** Lends a pool to one job. RETICK_TICK_SECONDS sets how long a single tick may take. */
export async function withPool<Result>(
  run: (pool: Pool) => Promise<Result>,
  options: PoolOptions = {},
): Promise<Result> {
  const seconds = Number(process.env.RETICK_TICK_SECONDS);
  const pool = new Pool({ ...(seconds > 0 && { stallMilliseconds: seconds * 1000 }), ...options });
  try {
    return await run(pool);
  } finally {
    await pool.close();
  }
}
