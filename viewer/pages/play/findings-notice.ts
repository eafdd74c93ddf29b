import { html, nothing, type TemplateResult } from 'lit';
import type { GameInfo } from '../../../server/protocol/types.ts';
import '../../ui/message.ts';

/** More would push the controls off the screen. */
const MAX_FINDINGS_SHOWN = 3;

/** What the doctor found in the latest save. */
export function findingsNotice(findings: GameInfo['findings']): TemplateResult | typeof nothing {
  if (findings.length === 0) return nothing;
  const hidden = findings.length - MAX_FINDINGS_SHOWN;
  const heading = `The doctor found ${findings.length === 1 ? 'a problem' : `${findings.length} problems`} in the latest save`;
  return html`<rt-message kind="warning" heading=${heading}>
    <ul class="findings">${findings.slice(0, MAX_FINDINGS_SHOWN).map(({ message }) => html`<li>${message}</li>`)}</ul>
    ${hidden > 0 ? html`<div>The server's terminal lists ${hidden} more.</div>` : nothing}
  </rt-message>`;
}
