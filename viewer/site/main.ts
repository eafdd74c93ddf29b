// The page that `retick build` writes.
import { html, render } from 'lit';
import { messageOf } from '../../engine/base/index.ts';
import type { SitePage } from '../../server/protocol/types.ts';
import { moduleUrls } from '../client/cartridge.ts';
import { loadForPlay } from '../pages/play/cartridge-in-play.ts';
import '../ui/message.ts';
import '../ui/theme.css';
import './site-page.ts';

async function open(): Promise<unknown> {
  const { cartridge, ...settings }: SitePage = JSON.parse(document.querySelector('#content')!.textContent!);
  const info = { hash: cartridge.hash, version: 0, hasView: cartridge.view !== null };
  const loaded = await loadForPlay(info, moduleUrls(cartridge));
  return html`<rt-site-page .cartridge=${loaded} .settings=${settings}></rt-site-page>`;
}

// A game's picture stands on black, whatever the page around its frame looks like.
document.documentElement.dataset.theme = 'dark';
open()
  .catch(
    (error) => html`<rt-message page kind="error" heading="This game cannot start">${messageOf(error)}</rt-message>`,
  )
  .then((page) => render(html`<main>${page}</main>`, document.body));
