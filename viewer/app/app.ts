import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { claimIn } from '../../server/protocol/claims.ts';
import { syncSecrets } from '../client/api.ts';
import { storedSecrets } from '../client/credentials.ts';
import { readPreference } from '../client/preferences.ts';
import '../ui/message.ts';
import { baseStyles } from '../ui/styles.ts';
import './file-drop.ts';
import type { FileDrop } from './file-drop.ts';
import './header.ts';
import { NAVIGATED, type Page, setTitle } from '../ui/page.ts';
import { followLink, matchRoute } from './router.ts';

/** The page that was asked for has the network to itself at first. */
const UNSAVED_RUNS_WAIT_MILLISECONDS = 1500;

const NOT_FOUND = html`<rt-message page kind="error" heading="There is no such page">
  Check that the whole link was copied.<a slot="actions" class="button" href="/">See the games</a>
</rt-message>`;

const NOT_LOADED = html`<rt-message page kind="error" heading="This page did not load">
  The server cannot be reached, or has been upgraded since this tab was opened.
  <button slot="actions" @click=${() => location.reload()}>Reload</button>
</rt-message>`;

/** The header, and under it the page that the address names. */
@customElement('rt-app')
export class App extends LitElement {
  static override styles = [baseStyles, css`:host { display: block; } main { outline: none !important; }`];

  @state() private path: string | undefined;
  @state() private bare = false;
  @state() private content: Page<string> | TemplateResult | undefined;
  @query('main') private main!: HTMLElement | null;
  @query('rt-file-drop') private fileDrop!: FileDrop;
  private secretsReady: Promise<unknown> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('popstate', () => this.show());
    addEventListener(NAVIGATED, () => this.show());
    addEventListener('click', followLink);
    void this.show();
    if (!this.bare) lookAfterRuns('sendUnsavedRuns');
  }

  override render(): TemplateResult {
    const header = html`<rt-header .path=${this.path ?? ''} @choose-file=${() => this.fileDrop.choose()}></rt-header>
      <rt-file-drop></rt-file-drop>`;
    return html`${this.bare ? nothing : header}<main tabindex="-1">${this.content}</main>`;
  }

  private async show(): Promise<void> {
    const path = location.pathname;
    const claim = claimIn(location.hash);
    // At once, or the player could copy it along with the link.
    if (claim !== undefined) history.replaceState(history.state, '', path + location.search);
    else if (path === this.path) {
      if (this.content instanceof HTMLElement) this.content.query = new URLSearchParams(location.search);
      return;
    }
    const match = matchRoute(path);
    this.path = path;
    this.bare = match?.route.bare ?? false;
    this.content = match ? undefined : NOT_FOUND;
    if (this.main) {
      setTitle('');
      scrollTo(0, 0);
      this.main.focus({ preventScroll: true });
    }
    if (!match) return;
    if (!this.bare) this.secretsReady ??= restoreSecrets();
    const claimed = this.bare ? undefined : this.takeOwnership(match.params.id, claim).catch(console.warn);
    const [loaded] = await Promise.all([match.route.load().catch(console.warn), this.secretsReady, claimed]);
    if (match.route.records) lookAfterRuns('keepLibraryAtHand');
    if (path !== this.path) return;
    const address = { params: match.params, query: new URLSearchParams(location.search) };
    this.content = loaded
      ? Object.assign(document.createElement(match.route.tag) as Page<string>, address)
      : NOT_LOADED;
  }

  /** Uses the claim from an owner's link, and any that earlier visits could not use yet. */
  private async takeOwnership(id: string | undefined, claim: string | undefined): Promise<void> {
    if (!claim && !readPreference('claims')) return;
    const { holdClaim, redeemClaims } = await import('./claims.ts');
    if (id && claim) holdClaim(id, claim);
    await this.secretsReady;
    await redeemClaims((late) => {
      if (this.path !== `/r/${late}`) return;
      this.path = undefined;
      void this.show();
    });
  }
}

/** Only a browser without a secret waits for the cookie. If the server is away, the next visit merges the two. */
async function restoreSecrets(): Promise<void> {
  const syncing = syncSecrets().catch(() => {});
  if (storedSecrets().length === 0) await syncing;
}

/** Without the server nothing could be sent anyway, and the runs stay in the outbox for the next visit. */
function lookAfterRuns(job: 'sendUnsavedRuns' | 'keepLibraryAtHand'): void {
  setTimeout(
    () => import('./unsaved-runs.ts').then((jobs) => jobs[job](), console.warn),
    UNSAVED_RUNS_WAIT_MILLISECONDS,
  );
}
