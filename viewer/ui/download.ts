import { api } from '../client/api.ts';
import { toast } from './toast.ts';

/** Long enough for any browser to have begun saving. */
const KEEP_MILLISECONDS = 60_000;

/** Hands a file that the page made to the browser's downloads. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

/** Downloads a file of the API's, or says why it cannot. A plain link would fail without a word. */
export async function downloadFrom(path: string): Promise<void> {
  try {
    const response = await api().request(path);
    const [, name = 'retick'] = /filename="(.+?)"/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    download(name, await response.blob());
  } catch (error) {
    toast(`The file was not downloaded. ${(error as Error).message}`, 'error');
  }
}
