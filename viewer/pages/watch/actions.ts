// What the header's buttons do. This file loads on the first use of one.

import * as owner from '../../parts/cards/replay-actions.ts';
import type { Viewing } from '../../parts/viewing/viewing.ts';
import { ask } from '../../ui/ask.ts';
import { copyText, shareUrl } from '../../ui/copy-link.ts';
import { navigate } from '../../ui/page.ts';
import { toast } from '../../ui/toast.ts';
import { pickReplay } from './replay-picker.ts';

const EMBED_WIDTH = 720;
const CONTROLS_HEIGHT = 72;

export async function rename(viewing: Viewing): Promise<void> {
  viewing.setInfo((await owner.rename(viewing.info)) ?? viewing.info);
}

export async function togglePublic(viewing: Viewing): Promise<void> {
  viewing.setInfo((await owner.setPublic(viewing.info.id, !viewing.info.public)) ?? viewing.info);
}

export async function remove({ info }: Viewing): Promise<void> {
  if (await owner.remove(info)) navigate('/library', { replace: true });
}

export async function embed({ info, picture, playhead }: Viewing): Promise<void> {
  const shape = picture ? Math.min(1, picture.view.height / picture.view.width) : 9 / 16;
  const frame = document.createElement('template').content.ownerDocument.createElement('iframe');
  const attributes = {
    src: await shareUrl(`/embed/${info.id}${playhead.loop ? `?loop=${playhead.loop.from}-${playhead.loop.to}` : ''}`),
    title: info.title,
    width: EMBED_WIDTH,
    height: Math.round(EMBED_WIDTH * shape) + CONTROLS_HEIGHT,
    allow: 'fullscreen',
    loading: 'lazy',
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  const code = frame.outerHTML;
  const text = 'Paste this into a web page. Anyone who sees that page can watch the replay.';
  const answer = await ask({
    heading: 'Embed this replay',
    text,
    field: { label: 'Embed code', value: code, readOnly: true },
    action: 'Copy',
  });
  if (answer !== undefined && (await copyText(code, 'Embed code'))) toast('Embed code copied.');
}

export function compare({ info }: Viewing): void {
  pickReplay(info);
}

export async function exportVideo({ simulation, picture, playhead }: Viewing): Promise<void> {
  const { openVideoDialog } = await import('./video/video-dialog.ts').catch(() => {
    throw new Error('The server cannot be reached.');
  });
  openVideoDialog({ simulation, picture: picture!, playhead });
}
