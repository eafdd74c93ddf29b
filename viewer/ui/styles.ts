import { type CSSResult, css } from 'lit';

const text = css`
  *, *::before, *::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--rt-accent); outline-offset: 2px; }
  h1, h2, h3, p { margin: 0; }
  h1, h2, h3 { line-height: 1.2; overflow-wrap: anywhere; }
  h1 { font-size: 1.6rem; font-weight: 680; letter-spacing: -0.025em; }
  h2 { font-size: 1.125rem; font-weight: 640; letter-spacing: -0.015em; }
  h3 { font-size: 0.95rem; font-weight: 620; }
  a { color: var(--rt-accent); text-underline-offset: 3px; }
  code, kbd, pre, .mono { font-family: var(--rt-mono); font-size: 0.9em; font-variant-ligatures: none; }
  kbd {
    display: inline-block; min-width: 1.9em; padding: 1px 6px; text-align: center; font-size: 0.75rem;
    border: 1px solid var(--rt-border); border-bottom-width: 2px; border-radius: 5px;
    background: var(--rt-surface); color: var(--rt-text);
  }
  .muted { color: var(--rt-muted); }
  .small { font-size: 0.8125rem; }
  .label {
    font: 550 0.6875rem / 1.4 var(--rt-mono); letter-spacing: 0.08em; text-transform: uppercase; color: var(--rt-muted);
  }
  .visually-hidden {
    position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap;
  }
  .icon { width: 1.15em; height: 1.15em; flex: none; vertical-align: -0.2em; }
  @media (prefers-reduced-motion: reduce) {
    *, *::before, *::after { animation: none !important; transition: none !important; }
  }
`;

const controls = css`
  button, .button {
    display: inline-flex; align-items: center; justify-content: center; gap: 7px;
    min-height: 36px; padding: 0 13px; border: 1px solid var(--rt-border); border-radius: var(--rt-radius);
    background: var(--rt-surface); color: var(--rt-text); font: 550 0.875rem / 1.2 var(--rt-font);
    text-decoration: none; white-space: nowrap; cursor: pointer; touch-action: manipulation;
    transition: background-color 0.12s, border-color 0.12s;
  }
  :is(button, .button):where(:hover) { background: var(--rt-sunken); }
  button:disabled { opacity: 0.45; cursor: not-allowed; }
  .quiet { border-color: transparent; background: transparent; }
  .quiet:where(:hover) { background: var(--rt-sunken); }
  .primary { border-color: transparent; background: var(--rt-accent); color: var(--rt-on-accent); }
  .primary:hover { background: color-mix(in srgb, var(--rt-accent) 86%, var(--rt-text)); }
  :is(button, .button).danger { color: var(--rt-danger); }
  :is(button, .button).danger:hover { background: var(--rt-danger-soft); }
  .square { width: 36px; padding: 0; flex: none; }
  button[aria-pressed='true'] { background: var(--rt-accent-soft); color: var(--rt-accent); }
  input:where(:not([type='checkbox'], [type='radio'], [type='range'])), select, textarea {
    min-height: 36px; min-width: 0; max-width: 100%; padding: 6px 10px;
    border: 1px solid var(--rt-border-strong); border-radius: var(--rt-radius);
    background: var(--rt-surface); color: var(--rt-text); font: 400 0.875rem / 1.4 var(--rt-font);
  }
  input { accent-color: var(--rt-accent); }
  ::placeholder { color: var(--rt-muted); }
  summary { cursor: pointer; }
  .field { display: grid; gap: 4px; font-size: 0.8125rem; font-weight: 550; }
  /* A phone zooms in on any field with smaller text. */
  @media (pointer: coarse) { input, select, textarea { font-size: 1rem; } }
`;

const layout = css`
  .page { max-width: 1200px; margin: 0 auto; padding: clamp(20px, 4vw, 40px) var(--rt-gutter) 64px; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
  .stack { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; }
  .grow { flex: 1; min-width: 0; }
  .card { border: 1px solid var(--rt-border); border-radius: var(--rt-radius-large); background: var(--rt-surface); }
  .badge {
    display: inline-flex; align-items: center; gap: 5px; padding: 2px 8px; border-radius: 99px; white-space: nowrap;
    background: var(--rt-sunken); color: var(--rt-muted); font-size: 0.75rem; font-weight: 560;
  }
  .badge.accent { background: var(--rt-accent-soft); color: var(--rt-accent); }
  .badge.good { background: var(--rt-good-soft); color: var(--rt-good); }
  .badge.live { background: var(--rt-live-soft); color: var(--rt-live); }
  .badge.warning { background: var(--rt-warning-soft); color: var(--rt-warning); }
  .badge.danger { background: var(--rt-danger-soft); color: var(--rt-danger); }
`;

/**
 * The look that every element starts from. Colours and fonts are the variables of theme.css.
 *
 * - Buttons: `<button>` or `a.button`, with `primary`, `quiet`, `danger`, or `square` for an icon alone.
 * - Text: `muted`, `small`, `mono`, `label`, `visually-hidden`. A `<label class="field">` stacks over its control.
 * - Layout: `page`, `card`, `row`, `stack`, `grow`, and `badge` with `accent`, `good`, `live`, `warning` or `danger`.
 *
 * @example static override styles = [baseStyles, css`:host { display: block; }`];
 */
export const baseStyles: CSSResult = css`${text}${controls}${layout}`;
