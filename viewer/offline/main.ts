import { html, render } from 'lit';
import { messageOf } from '../../engine/base/index.ts';
import type { ExportedPage } from '../../server/protocol/types.ts';
import '../ui/message.ts';
import '../ui/theme.css';
import { applyTheme } from '../ui/theme.ts';
import { openComparison } from './offline-comparison.ts';
import { openPlayer } from './offline-player.ts';
import { sourcesOf } from './sources.ts';

async function open(): Promise<HTMLElement> {
  const content: ExportedPage = JSON.parse(document.querySelector('#content')!.textContent!);
  const [a, b] = sourcesOf(content);
  const page = await (b ? openComparison(content, [a!, b]) : openPlayer(content, a!));
  const followAddress = (): void => {
    page.query = new URLSearchParams(location.search || content.query);
  };
  addEventListener('popstate', followAddress);
  followAddress();
  return page;
}

function show(page: unknown): void {
  render(html`<main>${page}</main>`, document.body);
}

applyTheme();
open().then(show, (error) =>
  show(html`<rt-message page kind="error" heading="This file cannot be played">${messageOf(error)}</rt-message>`),
);
