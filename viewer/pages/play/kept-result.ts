import type { Run, Session } from './run.ts';

let kept: Run<Session> | undefined;

/** Ties an ended run to the present entry of the history, so that Back shows its result again. */
export function keepResult(run: Run<Session> | undefined): void {
  if (run === keptResult()) return;
  kept = run;
  history.replaceState(run?.upload.id ?? null, '');
}

export function keptResult(): Run<Session> | undefined {
  return history.state === kept?.upload.id ? kept : undefined;
}
