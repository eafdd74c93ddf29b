import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { Copy, Eye, Monitor, Moon, Sun } from 'lucide';
import { messageOf } from '../../../engine/base/index.ts';
import { forgetServerInfo, serverInfo, syncSecrets } from '../../client/api.ts';
import { ownerSecret, storedSecrets } from '../../client/credentials.ts';
import { uploads } from '../../client/uploads.ts';
import { ask } from '../../ui/ask.ts';
import { copyText } from '../../ui/copy-link.ts';
import { formatName } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { nameField } from '../../ui/name-field.ts';
import { Page, setTitle } from '../../ui/page.ts';
import { baseStyles } from '../../ui/styles.ts';
import { chooseTheme, chosenTheme, type Theme } from '../../ui/theme.ts';
import { toast } from '../../ui/toast.ts';
import { adoptSecret } from './secrets.ts';
import { OPERATOR_TOKEN, type TokenKind, UPLOAD_TOKEN } from './tokens.ts';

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
  @state() private tokenFault: { kind: TokenKind; text: string } | undefined;
  @state() private uploadsNeedToken = false;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Settings');
    serverInfo().then(
      ({ uploadsNeedToken }) => (this.uploadsNeedToken = uploadsNeedToken),
      // The rest of the page works without the server.
      () => {},
    );
  }

  override render(): TemplateResult {
    return html`<div class="page stack">
      <h1>Settings</h1>
      <section class="card stack">
        ${nameField('No name')}
        <p class="muted">It goes on the runs that you play from now on. Anyone who can watch a run sees it.</p>
      </section>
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
          can rename, publish and delete your replays. Enter it in another browser to bring them along. That
          browser keeps its own replays too.
        </p>
        <div class="row">
          <label class="field">This browser's secret
            <input readonly type=${this.showsSecret ? 'text' : 'password'} .value=${ownerSecret()} />
          </label>
          <button aria-pressed=${this.showsSecret} @click=${() => (this.showsSecret = !this.showsSecret)}>${icon(Eye)}Show</button>
          <button @click=${() => copySecret(ownerSecret())}>${icon(Copy)}Copy</button>
        </div>
        ${storedSecrets()
          .slice(1)
          .map((secret, index) => this.renderEarlier(secret, index))}
        <form class="row" @submit=${this.useSecret}>
          <label class="field">Secret from another browser
            <input name="value" required autocomplete="off" autocapitalize="off" spellcheck="false" />
          </label>
          <button>Use this secret</button>
        </form>
        ${fault(this.secretFault)}
      </section>
      ${this.uploadsNeedToken || UPLOAD_TOKEN.read() ? this.tokenSection(UPLOAD_TOKEN) : nothing}
      ${this.tokenSection(OPERATOR_TOKEN)}
    </div>`;
  }

  private tokenSection(kind: TokenKind): TemplateResult {
    const isSaved = kind.read() !== undefined;
    return html`<section class="card stack" aria-label=${kind.name}>
      <h2>${kind.name}</h2>
      <p class="muted">${kind.purpose}</p>
      <form class="row" @submit=${(event: SubmitEvent) => this.saveToken(kind, event)}>
        <label class="field">Token
          <input name="value" type="password" required autocomplete="off" placeholder=${isSaved ? 'Saved in this browser' : ''} />
        </label>
        <button>Save token</button>
        ${isSaved ? html`<button type="button" class="danger" @click=${() => this.forgetToken(kind)}>Forget token</button>` : nothing}
      </form>
      ${fault(this.tokenFault?.kind === kind ? this.tokenFault.text : '')}
    </section>`;
  }

  private setTheme(theme: Theme): void {
    chooseTheme(theme);
    this.requestUpdate();
  }

  private renderEarlier(secret: string, index: number): TemplateResult {
    const name = `Earlier secret ${index + 1}`;
    return html`<div class="row" role="group" aria-label=${name}>
      <label class="field">${name}<input readonly type=${this.showsSecret ? 'text' : 'password'} .value=${secret} /></label>
      <button @click=${() => copySecret(secret)}>${icon(Copy)}Copy</button>
      <button class="danger" @click=${() => this.forgetSecret(secret)}>Forget</button>
    </div>`;
  }

  private async useSecret(event: SubmitEvent): Promise<void> {
    const { form, value } = readForm(event);
    await this.changeSecrets("That secret's replays are now in your library, beside your own.", async () => {
      await adoptSecret(value);
      form.reset();
    });
  }

  private async forgetSecret(secret: string): Promise<void> {
    const text = 'Its replays will leave your library. Without a copy of it, you can never change or delete them.';
    if ((await ask({ heading: 'Forget this secret?', text, action: 'Forget', danger: true })) === undefined) return;
    await this.changeSecrets('Secret forgotten.', () => syncSecrets(secret));
  }

  private async changeSecrets(news: string, change: () => Promise<void>): Promise<void> {
    try {
      await change();
      this.secretFault = '';
      this.credentialsChanged(news);
    } catch (error) {
      this.secretFault = messageOf(error);
    }
  }

  private async saveToken(kind: TokenKind, event: SubmitEvent): Promise<void> {
    const { form, value } = readForm(event);
    try {
      await kind.check(value);
      kind.write(value);
      form.reset();
      this.credentialsChanged('Token saved.');
    } catch (error) {
      this.tokenFault = { kind, text: messageOf(error) };
    }
  }

  private forgetToken(kind: TokenKind): void {
    kind.write(undefined);
    this.credentialsChanged('Token forgotten.');
  }

  private credentialsChanged(news: string): void {
    this.tokenFault = undefined;
    forgetServerInfo();
    uploads.retry();
    toast(news);
    this.requestUpdate();
  }
}

function readForm(event: SubmitEvent): { form: HTMLFormElement; value: string } {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  return { form, value: String(new FormData(form).get('value')).trim() };
}

function fault(text: string): TemplateResult | typeof nothing {
  return text ? html`<rt-message kind="error">${text}</rt-message>` : nothing;
}

async function copySecret(secret: string): Promise<void> {
  if (await copyText(secret, 'Secret')) toast('Secret copied.');
}
