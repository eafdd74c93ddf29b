import { serverInfo } from '../client/api.ts';
import { ask } from './ask.ts';
import { toast } from './toast.ts';

/** Gives false if the browser refused; the text is then shown for the user to copy. */
export async function copyText(text: string, label: string): Promise<boolean> {
  if (await writeClipboard(text)) return true;
  await ask({
    heading: 'Copy this yourself',
    text: 'The browser would not let the page use the clipboard.',
    field: { label, value: text, readOnly: true },
    action: 'Done',
  });
  return false;
}

/** The address to give to others for a path on this server. */
export async function shareUrl(path: string): Promise<string> {
  const server = await serverInfo().catch(() => undefined);
  return (server?.publicUrl ?? location.origin).replace(/\/+$/, '') + path;
}

/** Copies the link to a path such as `/r/ID?t=90` and says so, with a warning if only this machine can open it. */
export async function copyLink(path: string): Promise<void> {
  const url = await shareUrl(path);
  if (!(await copyText(url, 'Link'))) return;
  if (!isLoopback(new URL(url).hostname)) toast('Link copied.');
  else {
    const cure = 'To share it, run retick serve --host 0.0.0.0 and open the network address that it prints.';
    toast(`Link copied, but only this machine can open it. ${cure}`, 'warning');
  }
}

function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard API, but a copy event may still set the data.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  }
}
