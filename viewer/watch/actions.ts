// What the header's buttons do. This file loads on the first use of one.
import { deleteReplay, editReplay } from '../api/client.ts';
import { navigate } from '../app/router.ts';
import { ask } from '../ui/ask.ts';
import { copyText, shareUrl } from '../ui/copy-link.ts';
import { toast } from '../ui/toast.ts';
import { pickReplay } from './replay-picker.ts';
import type { Session } from './session.ts';

const EMBED_WIDTH = 720;
const CONTROLS_HEIGHT = 72;

export async function rename(session: Session): Promise<void> {
  const { id, title: value } = session.info;
  const title = await ask({
    heading: 'Rename this replay',
    field: { label: 'Title', value, maxLength: 120 },
    action: 'Rename',
  });
  if (title !== undefined) session.setInfo(await editReplay(id, { title }));
}

export async function togglePublic(session: Session): Promise<void> {
  const info = await editReplay(session.info.id, { public: !session.info.public });
  session.setInfo(info);
  if (!info.public) toast('Unlisted. Only those who have the link can watch it.');
  else toast(`Published. Anyone can now find it.${info.unranked ? ` It does not rank: ${info.unranked}` : ''}`);
}

export async function remove({ info }: Session): Promise<void> {
  const text = `"${info.title}" and every link to it will be gone for good.`;
  if ((await ask({ heading: 'Delete this replay?', text, action: 'Delete', danger: true })) === undefined) return;
  await deleteReplay(info.id);
  navigate('/library', { replace: true });
  toast('Deleted.');
}

export async function embed({ info, picture, playhead }: Session): Promise<void> {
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

export function compare({ info }: Session): void {
  pickReplay(info);
}

export async function exportVideo({ simulation, picture, playhead }: Session): Promise<void> {
  const { openVideoDialog } = await import('../export/video-dialog.ts').catch(() => {
    throw new Error('The server cannot be reached.');
  });
  openVideoDialog({ simulation, picture: picture!, playhead });
}
