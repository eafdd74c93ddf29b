import { isUtf8 } from 'node:buffer';
import { type DefaultTreeAdapterTypes, parse } from 'parse5';

export type Element = DefaultTreeAdapterTypes.Element;

export interface Page {
  readonly text: string;
  /** The character set of its bytes. Its scripts and styles are read in it too. */
  readonly charset: string;
  /** How `text` turns back into those bytes. */
  readonly encoding: 'utf8' | 'latin1';
  readonly elements: readonly Element[];
  /** Where the doctype ends, or 0 if there is none. */
  readonly doctypeEnd: number;
}

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** Latin-1 keeps every byte of a page in an older character set, and leaves its tags readable. */
export function readPage(bytes: Buffer): Page {
  const start = bytes.subarray(0, 3).toString('hex');
  const [, marked] = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark)) ?? [];
  const encoding = marked || isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = marked ? new TextDecoder(marked).decode(bytes) : bytes.toString(encoding);
  const document = parse(text, { sourceCodeLocationInfo: true });
  const elements = elementsIn(document);
  const doctype = document.childNodes.find(({ nodeName }) => nodeName === '#documentType');
  const charset = marked ? 'utf-8' : (declaredCharset(elements) ?? (encoding === 'utf8' ? 'utf-8' : 'windows-1252'));
  return { text, charset, encoding, elements, doctypeEnd: doctype?.sourceCodeLocation?.endOffset ?? 0 };
}

export function attributeOf(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

export function textOf({ childNodes }: Element): string {
  return childNodes.map((node) => ('value' in node ? node.value : '')).join('');
}

export function titleOf({ elements, encoding, charset }: Page): string {
  const title = elements.find(({ tagName }) => tagName === 'title');
  const text = title ? textOf(title) : '';
  return encoding === 'utf8' ? text : new TextDecoder(charset).decode(Buffer.from(text, encoding));
}

/** Whether this is the tag that records the page on its author's own site. */
export function isRecorderTag(element: Element): boolean {
  const isOurs = /capture[\w.-]*\.js([?#]|$)/.test(attributeOf(element, 'src') ?? '');
  return element.tagName === 'script' && isOurs && attributeOf(element, 'data-game') !== undefined;
}

/** Whether an address names one of the page's own files. */
export function isOwnAddress(address: string): boolean {
  return !/^\s*([a-z][a-z\d+.-]*:|\/\/)/i.test(address);
}

function elementsIn(parent: DefaultTreeAdapterTypes.ParentNode): Element[] {
  return parent.childNodes.flatMap((node) =>
    'tagName' in node ? [node, ...elementsIn('content' in node ? node.content : node)] : [],
  );
}

function declaredCharset(elements: readonly Element[]): string | undefined {
  const labels = elements
    .filter(({ tagName }) => tagName === 'meta')
    .map((meta) => attributeOf(meta, 'charset') ?? /charset=([\w-]+)/i.exec(attributeOf(meta, 'content') ?? '')?.[1]);
  try {
    const label = labels.find(Boolean);
    // A browser too ignores a claim of UTF-16 in bytes that it could read without it.
    return label && new TextDecoder(label).encoding.replace(/^utf-16.*/, 'utf-8');
  } catch {
    return undefined;
  }
}
