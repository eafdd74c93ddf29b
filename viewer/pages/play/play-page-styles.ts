import { type CSSResult, css } from 'lit';

export const playPageStyles: CSSResult = css`
  .findings { margin: 0; padding: 0; list-style: none; }
  .findings li { margin-top: 6px; padding-top: 6px; border-top: 1px solid color-mix(in srgb, var(--rt-warning) 25%, transparent); }
  .layout {
    display: grid; grid-template-columns: minmax(0, 1fr) 300px; align-items: start; gap: 20px;
    max-width: 1680px; margin: 0 auto; padding: 16px var(--rt-gutter) 24px;
  }
  .main { position: sticky; top: 8px; }
  rt-play-screen:has(rt-race-bar) { --above: 42px; }
  .loading { display: grid; justify-items: center; gap: 10px; margin-top: 30vh; }
  progress { accent-color: var(--rt-accent); }
  details { padding: 0 16px; overflow-wrap: anywhere; }
  details[open] { padding-bottom: 16px; }
  .seats { padding: 12px 16px 16px; }
  .daily { display: flex; align-items: center; justify-content: space-between; gap: 8px; padding: 10px 16px; }
  .daily + * { border-top: 1px solid var(--rt-border); }
  :is(details, .seats) + :is(details, .seats) { border-top: 1px solid var(--rt-border); }
  summary { display: flex; align-items: center; justify-content: space-between; min-height: 46px; list-style: none; }
  summary::-webkit-details-marker { display: none; }
  summary::after {
    content: ''; width: 7px; height: 7px; margin-right: 3px; border: solid var(--rt-muted); border-width: 0 1.5px 1.5px 0;
    rotate: -45deg; transition: rotate 0.15s;
  }
  details[open] > summary::after { rotate: 45deg; }
  summary h2 { font-size: 0.875rem; letter-spacing: 0; }
  rt-message code { display: block; margin: 4px 0; white-space: pre-wrap; }
  /* As tall as the bar, so that the panels are level with the picture. */
  .note { min-height: 36px; padding: 0 6px; font-size: 0.75rem; }
  @media (max-width: 940px) {
    .layout { grid-template-columns: minmax(0, 1fr); gap: 14px; padding-top: 12px; }
    .main { position: static; }
    .note { min-height: 0; }
  }
`;
