import { escapeMarkup } from '../../base/text.ts';
import { type Relocate, relocateScript, relocateStyle } from './addresses.ts';
import { attributeOf, type Element, isOwnAddress, isRecorderTag, type Page } from './html.ts';

export interface Edit {
  readonly startOffset: number;
  readonly endOffset: number;
  readonly text: string;
}

const ADDRESSES = ['src', 'href', 'poster', 'data'];
const LOADERS = ['script', 'link', 'img', 'audio', 'video'];

/**
 * The page as a sandboxed frame needs it, with `firstTag` before all else but the doctype. Every line keeps its
 * number, so that errors and drawing calls name the author's own lines.
 */
export function preparePage(page: Page, firstTag: string, relocate: Relocate): Buffer {
  const { text, elements, doctypeEnd, encoding } = page;
  const edits = [
    { startOffset: doctypeEnd, endOffset: doctypeEnd, text: firstTag },
    ...elements.flatMap((element) => editsOf(element, text, relocate)),
  ];
  return Buffer.from(applyEdits(text, edits), encoding);
}

/** Every line keeps its number. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let offset = 0;
  for (const edit of edits.toSorted((a, b) => a.startOffset - b.startOffset)) {
    // The parser copies a misnested tag, and both copies have one place.
    if (edit.startOffset < offset) continue;
    const lostLines = countLines(text.slice(edit.startOffset, edit.endOffset)) - countLines(edit.text);
    result += text.slice(offset, edit.startOffset) + edit.text + '\n'.repeat(Math.max(0, lostLines));
    offset = edit.endOffset;
  }
  return result + text.slice(offset);
}

function editsOf(element: Element, text: string, relocate: Relocate): Edit[] {
  const { tagName, attrs, sourceCodeLocation: place } = element;
  if (!place?.startTag) return [];
  // A second recorder would fight the frame's, and the page's own policy could forbid what the frame's script does.
  const isPolicy = attributeOf(element, 'http-equiv')?.toLowerCase() === 'content-security-policy';
  if (isPolicy || isRecorderTag(element)) return [{ ...place, text: '' }];

  const edits: Edit[] = [];
  const loadsOwnFile =
    LOADERS.includes(tagName) && isOwnAddress(attributeOf(element, 'src') ?? attributeOf(element, 'href') ?? '');
  for (const { name, value } of attrs) {
    const at = place.attrs?.[name];
    const moved = relocateAttribute(name, value, relocate);
    // A file's addresses and line endings may have changed, and the cartridge's hash vouches for it anyway.
    if (at && loadsOwnFile && ['integrity', 'crossorigin'].includes(name)) edits.push({ ...at, text: '' });
    else if (at && moved !== value) edits.push({ ...at, text: `${name}="${escapeMarkup(moved)}"` });
  }
  // To a sandboxed page its own files are foreign. Without this, its errors have no text and its images taint a canvas.
  const nameEnd = place.startOffset + 1 + tagName.length;
  if (loadsOwnFile) edits.unshift({ startOffset: nameEnd, endOffset: nameEnd, text: ' crossorigin=""' });

  if (place.endTag && (tagName === 'script' || tagName === 'style')) {
    const [startOffset, endOffset] = [place.startTag.endOffset, place.endTag.startOffset];
    edits.push({
      startOffset,
      endOffset,
      text: relocateContent(element, text.slice(startOffset, endOffset), relocate),
    });
  }
  return edits;
}

function relocateAttribute(name: string, value: string, relocate: Relocate): string {
  if (name === 'style') return relocateStyle(value, relocate);
  if (name === 'srcset') return value.replace(/(?<=^|,\s*)\/\S*/g, relocate);
  return ADDRESSES.includes(name) ? relocate(value) : value;
}

function relocateContent(element: Element, content: string, relocate: Relocate): string {
  if (element.tagName === 'style') return relocateStyle(content, relocate);
  if (attributeOf(element, 'type') === 'importmap') return content.replace(/(?<=:\s*")\/[^"]*/g, relocate);
  return relocateScript(content, relocate);
}

function countLines(text: string): number {
  return text.split('\n').length;
}
