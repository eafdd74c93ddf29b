import { type CSSResult, css } from 'lit';
import type { ImpactClass } from '../../../server/protocol/types.ts';

export const CLASSES: Readonly<Record<ImpactClass, { readonly name: string; readonly meaning: string }>> = {
  identical: { name: 'Identical', meaning: 'Equal on every tick' },
  state: { name: 'State only', meaning: 'Same events and outcome' },
  behaviour: { name: 'Behaviour', meaning: 'Other events or outcome' },
  crash: { name: 'Crash', meaning: 'The new code fails' },
  skipped: { name: 'Skipped', meaning: 'Fails on its own rules' },
};

/** An element with a class's name as its CSS class has that class's `--tone`. */
export const classStyles: CSSResult = css`
  .identical { --tone: var(--rt-good); }
  .state { --tone: var(--rt-side-a); }
  .behaviour { --tone: color-mix(in srgb, var(--rt-warning) 45%, #f0a11c); }
  .crash { --tone: var(--rt-danger); }
  .skipped { --tone: var(--rt-border-strong); }
  .dot { display: inline-block; flex: none; width: 9px; height: 9px; border-radius: 3px; background: var(--tone); }
`;

/** Never 0% or 100% unless it is exactly that. */
export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / (whole || 1);
  if (percent > 0 && percent < 0.1) return '<0.1%';
  if (percent > 99.9 && percent < 100) return '>99.9%';
  return `${Number(percent.toFixed(1))}%`;
}
