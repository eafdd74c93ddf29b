import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { Copy, Eye, Monitor, Moon, Sun } from 'lucide';
import { messageOf } from '../../engine/errors.ts';
import type { ServerInfo } from '../../server/api/types.ts';
import { forgetServerInfo, requestJson } from '../api/client.ts';
import { isSecret, operatorToken, ownerSecret, setOperatorToken, setOwnerSecret } from '../api/credentials.ts';
import { uploads } from '../recording/uploads.ts';
import { ask } from '../ui/ask.ts';
import { copyText } from '../ui/copy-link.ts';
import { formatName } from '../ui/format.ts';
import { icon } from '../ui/icon.ts';
import { baseStyles } from '../ui/styles.ts';
import { chooseTheme, chosenTheme, type Theme } from '../ui/theme.ts';
import { toast } from '../ui/toast.ts';
import { Page, setTitle } from './page.ts';

const THEMES = [
  ['system', Monitor],
  ['light', Sun],
  ['dark', Moon],
] as const;

@customElement('rt-settings-page')
export class SettingsPage extends Page {
  static override styles = [
    baseStyles,
    css`
      .page { max-width: 720px; gap: 18px; }
      section { padding: 20px; }
      section > p { font-size: 0.875rem; }
      section .row { align-items: end; }
      .field { flex: 1 1 15em; min-width: 0; }
      input { font-family: var(--rt-mono); }
    `,
  ];

  @state() private showsSecret = false;
  @state() private secretFault = '';
  @state() private tokenFault = '';

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Settings');
  }

  override render(): TemplateResult {
    return html`<div class="page stack">
      <h1>Settings</h1>
      <section class="card stack">
        <h2 id="theme">Theme</h2>
        <div class="row" role="group" aria-labelledby="theme">
          ${THEMES.map(
            ([theme, shape]) =>
              html`<button aria-pressed=${theme === chosenTheme()} @click=${() => this.setTheme(theme)}>${icon(shape)}${formatName(theme)}</button>`,
          )}
        </div>
      </section>
      <section class="card stack">
        <h2>Your secret</h2>
        <p class="muted">
          There are no accounts. This secret makes you the owner of what you play here, so keep a copy: whoever has it
          can rename, publish and delete your replays. Enter it in another browser to bring them along.
        </p>
        <div class="row">
          <label class="field">This browser's secret
            <input readonly type=${this.showsSecret ? 'text' : 'password'} .value=${ownerSecret()} />
          </label>
          <button aria-pressed=${this.showsSecret} @click=${() => (this.showsSecret = !this.showsSecret)}>${icon(Eye)}Show</button>
          <button @click=${copySecret}>${icon(Copy)}Copy</button>
        </div>
        <form class="row" @submit=${this.adoptSecret}>
          <label class="field">Secret from another browser
            <input name="value" required autocomplete="off" autocapitalize="off" spellcheck="false" />
          </label>
          <button>Use this secret</button>
        </form>
        ${fault(this.secretFault)}
      </section>
      <section class="card stack">
        <h2>Operator's token</h2>
        <p class="muted">
          The operator's token lets you see and manage every replay on this server, and record where uploads need it.
          While it is saved, it takes the place of your secret.
        </p>
        <form class="row" @submit=${this.saveToken}>
          <label class="field">Token
            <input name="value" type="password" required autocomplete="off" placeholder=${operatorToken() ? 'Saved in this browser' : ''} />
          </label>
          <button>Save token</button>
          ${operatorToken() ? html`<button type="button" class="danger" @click=${this.forgetToken}>Forget token</button>` : nothing}
        </form>
        ${fault(this.tokenFault)}
      </section>
    </div>`;
  }

  private setTheme(theme: Theme): void {
    chooseTheme(theme);
    this.requestUpdate();
  }

  private async adoptSecret(event: SubmitEvent): Promise<void> {
    const { form, value } = readForm(event);
    this.secretFault = isSecret(value) ? '' : 'That is not a whole secret. One has 32 letters, digits, - and _.';
    if (this.secretFault) return;
    const text = 'Replays recorded under the present secret stay with it. Copy it first if you want to keep them.';
    if ((await ask({ heading: "Replace this browser's secret?", text, action: 'Replace' })) === undefined) return;
    setOwnerSecret(value);
    form.reset();
    this.credentialsChanged("Secret replaced. That browser's replays are now in your library.");
  }

  private async saveToken(event: SubmitEvent): Promise<void> {
    const { form, value } = readForm(event);
    try {
      await checkToken(value);
      setOperatorToken(value);
      form.reset();
      this.credentialsChanged('Token saved.');
    } catch (error) {
      this.tokenFault = messageOf(error);
    }
  }

  private forgetToken(): void {
    setOperatorToken(undefined);
    this.credentialsChanged('Token forgotten.');
  }

  private credentialsChanged(news: string): void {
    this.tokenFault = '';
    forgetServerInfo();
    uploads.retry();
    toast(news);
    this.requestUpdate();
  }
}

/** A wrong token would pass for a stranger's secret, and quietly own whatever is played next. */
async function checkToken(token: string): Promise<void> {
  const seesAll = async (secret: string): Promise<boolean> =>
    (await requestJson<ServerInfo>('/api/server', { secret })).seesAll;
  if (await seesAll(ownerSecret())) throw new Error('This server has no token. You already see all its replays.');
  if (!/^[ -~]+$/.test(token) || !(await seesAll(token))) throw new Error("That is not this server's token.");
}

function readForm(event: SubmitEvent): { form: HTMLFormElement; value: string } {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  return { form, value: String(new FormData(form).get('value')).trim() };
}

function fault(text: string): TemplateResult | typeof nothing {
  return text ? html`<rt-message kind="error">${text}</rt-message>` : nothing;
}

async function copySecret(): Promise<void> {
  if (await copyText(ownerSecret(), 'Secret')) toast('Secret copied.');
}
