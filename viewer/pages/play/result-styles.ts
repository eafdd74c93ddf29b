import { type CSSResult, css } from 'lit';

/** The card that shows how a run ended. */
export const resultStyles: CSSResult = css`
  section.card { padding: 18px; border-color: var(--rt-accent); box-shadow: var(--rt-shadow); }
  /* On a phone it takes the place of the touch controls, under a thumb that may still be tapping. */
  section { animation: arrive 0.6s cubic-bezier(0.1, 0.9, 0.2, 1); }
  @keyframes arrive { from { translate: 0 12px; pointer-events: none; } to { pointer-events: none; } }
  section:focus-visible { outline: none; }
  header { justify-content: space-between; }
  dl { display: grid; grid-template: auto auto / 1fr auto; grid-auto-flow: column; align-items: baseline; column-gap: 12px; margin: 0; }
  dd { margin: 0; font-size: 1.25rem; }
  dt:nth-of-type(2), dd:nth-of-type(2) { text-align: right; }
  dd.score { font-size: 2.5rem; font-weight: 720; line-height: 1.1; letter-spacing: -0.04em; overflow-wrap: anywhere; }
  .actions { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; }
  .wide { grid-column: 1 / -1; }
`;
