// What the header's buttons do. This file loads after the first picture.

import * as owner from '../../parts/cards/replay-actions.ts';
import type { Workbench } from '../../parts/viewing/workbench.ts';
import { ask } from '../../ui/ask.ts';
import { copyLink, copyText, shareUrl } from '../../ui/copy-link.ts';
import { fetchCode } from '../../ui/fetch-code.ts';
import { formatNumber } from '../../ui/format.ts';
import { navigate } from '../../ui/page.ts';
import { toast } from '../../ui/toast.ts';
import { pickReplay } from './replay-picker.ts';

/** The frame takes the width that it is given. At this one, the picture fills it exactly. */
const USUAL_EMBED_WIDTH = 720;
const CONTROLS_HEIGHT = 72;
/** On a phone the controls take two rows, and the picture must still have room. */
const MIN_EMBED_HEIGHT = 320;

export function copyPlainLink({ viewing }: Workbench): Promise<void> {
  return copyLink(`/r/${viewing.info.id}`);
}

export function copyLinkToTick(bench: Workbench): Promise<void> {
  return copyLink(`/r/${bench.viewing.info.id}${bench.query()}`);
}

export async function rename({ viewing }: Workbench): Promise<void> {
  viewing.setInfo((await owner.rename(viewing.info)) ?? viewing.info);
}

export async function togglePublic({ viewing }: Workbench): Promise<void> {
  viewing.setInfo((await owner.setPublic(viewing.info.id, !viewing.info.public)) ?? viewing.info);
}

export async function remove({ viewing: { info } }: Workbench): Promise<void> {
  if (await owner.remove(info)) navigate('/library', { replace: true });
}

export async function embed(bench: Workbench): Promise<void> {
  const { info, picture, playhead } = bench.viewing;
  const text = `Paste this into a web page. Anyone who sees that page can watch the replay. It opens at tick ${formatNumber(playhead.tick)}.`;
  const shape = picture ? Math.min(1, picture.view.height / picture.view.width) : 9 / 16;
  const ratio = `${USUAL_EMBED_WIDTH} / ${Math.round(USUAL_EMBED_WIDTH * shape) + CONTROLS_HEIGHT}`;
  const frame = document.createElement('template').content.ownerDocument.createElement('iframe');
  const attributes = {
    src: await shareUrl(`/embed/${info.id}${bench.query()}`),
    title: info.title,
    style: `width: 100%; aspect-ratio: ${ratio}; min-height: ${MIN_EMBED_HEIGHT}px; max-height: max(90vh, ${MIN_EMBED_HEIGHT}px); border: 0`,
    allow: 'fullscreen',
    loading: 'lazy',
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  const code = frame.outerHTML;
  const answer = await ask({
    heading: 'Embed this replay',
    text,
    field: { label: 'Embed code', value: code, readOnly: true },
    action: 'Copy',
  });
  if (answer !== undefined && (await copyText(code, 'Embed code'))) toast('Embed code copied.');
}

export function compare({ viewing: { info } }: Workbench): void {
  pickReplay(info);
}

export async function exportVideo({ viewing }: Workbench): Promise<void> {
  const { simulation, picture, playhead } = viewing;
  const video = await fetchCode(import('./video/video-dialog.ts'));
  viewing.lastUse = video?.openVideoDialog({ simulation, picture: picture!, playhead });
}
