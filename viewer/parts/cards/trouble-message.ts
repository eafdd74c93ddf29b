import { html, nothing, type TemplateResult } from 'lit';
import { Download } from 'lucide';
import { download } from '../../ui/download.ts';
import { icon } from '../../ui/icon.ts';
import '../../ui/message.ts';
import type { Upload } from '../../client/upload.ts';

const HEADINGS = {
  delay: 'Not on the server yet',
  refusal: 'The server refused this run',
  limit: "This run reached the server's limit",
};

export function downloadUpload({ id, file }: Upload): void {
  download(`${id}.retick`, file);
}

/** Says why a session is not on the server and offers it as a file. Nothing if all is well. */
export function troubleMessage(
  upload: Upload,
  { subject = '', actions = nothing as unknown } = {},
): TemplateResult | typeof nothing {
  const { trouble, isStored, isSaved } = upload;
  if (!trouble || isSaved) return nothing;
  const kept = isStored
    ? 'The run is kept in this browser'
    : 'This browser cannot keep the run, so leave this tab open';
  const outlook = trouble.kind === 'delay' ? `${kept}, and will be sent when it can be.` : `${kept}.`;
  return html`<rt-message kind=${trouble.kind === 'refusal' ? 'error' : 'warning'} .heading=${HEADINGS[trouble.kind]}>
    ${subject} ${trouble.message} ${outlook}
    ${trouble.code === 'token_needed' ? html`<a slot="actions" class="button" href="/settings">Enter the token</a>` : nothing}
    <button slot="actions" @click=${() => downloadUpload(upload)}>${icon(Download)}Download</button>
    ${actions}
  </rt-message>`;
}
