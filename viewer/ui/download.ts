/** Long enough for any browser to have begun saving. */
const KEEP_MILLISECONDS = 60_000;

/** Hands a file that the page made to the browser's downloads. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
