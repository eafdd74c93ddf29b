// The page as XHTML with its computed styles, for a picture.

import { isGames } from './ownership.ts';

// Taken before they are patched: a picture must not touch the log.
const computedStyle = getComputedStyle.bind(window);
const styleValue = CSSStyleDeclaration.prototype.getPropertyValue;

const MAX_ELEMENTS = 5000;
const STYLES = (
  'display position top right bottom left float clear z-index box-sizing width height margin padding overflow ' +
  'border-top border-right border-bottom border-left border-radius border-spacing box-shadow opacity visibility ' +
  'transform transform-origin translate rotate scale filter clip-path image-rendering color background-color ' +
  'background-position background-size background-repeat font-family font-size font-weight ' +
  'font-style line-height letter-spacing text-align text-indent text-transform text-shadow white-space ' +
  'vertical-align flex flex-flow justify-content align-items align-content align-self gap grid-template-columns ' +
  'grid-template-rows grid-area'
).split(' ');

const MARGINS = ['margin-left', 'margin-right'];
const SVG_STYLES = 'display visibility width height fill stroke stroke-width opacity font-size font-family'.split(' ');

export const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/\p{Cc}(?<!\s)/gu, '');

/** A computed style gives these as pixels, and for a margin not always the right ones. */
function automatic(element: Element, names: readonly string[]): string {
  const given = element.computedStyleMap?.();
  return names.flatMap((name) => (String(given?.get(name)) === 'auto' ? [`${name}:auto`] : [])).join(';');
}

/** HTML lets through attributes that XML refuses, and one of them would spoil the whole picture. */
function svgText(node: Node): string {
  if (!(node instanceof SVGElement) || /\W/.test(node.localName)) return node instanceof Text ? escaped(node.data) : '';
  const style = computedStyle(node);
  const paint = SVG_STYLES.map((name) => `${name}:${styleValue.call(style, name)}`).join(';');
  const attributes = Array.from(node.attributes)
    .filter(({ name }) => /^(?!style$|xmlns$|class$)[a-z][\w-]*$/i.test(name))
    .map(({ name, value }) => ` ${name}="${escaped(value)}"`);
  const start = `${node.localName} xmlns="${node.namespaceURI}" style="${escaped(paint)}"${attributes.join('')}`;
  return `<${start}>${Array.from(node.childNodes, svgText).join('')}</${node.localName}>`;
}

/** The page as XHTML, and its styles. Equal styles share a rule, so that a sprite sheet is written in once. */
export function copyPage(addressOf: (canvas: HTMLCanvasElement) => string): { html: string; css: string } {
  const rules = new Map<string, number>();
  let room = MAX_ELEMENTS;

  function ruleFor(text: string): string {
    if (!rules.has(text)) rules.set(text, rules.size);
    return `c${rules.get(text)}`;
  }

  function box(style: CSSStyleDeclaration, content: string, more = '', image?: string): string {
    const own = STYLES.map((name) => `${name}:${styleValue.call(style, name)}`).join(';');
    const background = `background-image:${image ?? styleValue.call(style, 'background-image')}`;
    return `<div class="${ruleFor(`${own};${more}`)} ${ruleFor(background)}">${content}</div>`;
  }

  /** A box that has a size of its own, and may be filled by a picture. */
  function replaced(element: Element, style: CSSStyleDeclaration, content: string, address = ''): string {
    const display = styleValue.call(style, 'display').replace(/^inline$/, 'inline-block');
    const more = `display:${display};background-size:100% 100%;${automatic(element, MARGINS)}`;
    return box(style, content, more, address ? `url("${address}")` : undefined);
  }

  function generated(element: Element, which: string): string {
    const style = computedStyle(element, which);
    const content = /^"(.*)"$/.exec(styleValue.call(style, 'content'));
    return content ? box(style, escaped(content[1]!)) : '';
  }

  function copy(node: Node): string {
    if (node instanceof Text) return escaped(node.data);
    if (!(node instanceof Element && isGames(node)) || room-- <= 0) return '';
    const style = computedStyle(node);
    if (styleValue.call(style, 'display') === 'none') return '';
    if (node instanceof HTMLBRElement) return '<br/>';
    if (node instanceof HTMLCanvasElement) return replaced(node, style, '', addressOf(node));
    if (node instanceof HTMLImageElement) return replaced(node, style, '', node.currentSrc);
    if (node instanceof SVGElement) return replaced(node, style, svgText(node));
    if (node instanceof HTMLSelectElement) return replaced(node, style, escaped(node.selectedOptions[0]?.text ?? ''));
    const children = node instanceof HTMLSlotElement ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
    const content = generated(node, '::before') + Array.from(children, copy).join('') + generated(node, '::after');
    // Text in a stand-in font may need more room.
    const sizes = automatic(node, node.textContent?.trim() ? [...MARGINS, 'width'] : MARGINS);
    const more = roots.includes(node as HTMLElement) ? `${sizes};overflow:visible` : sizes;
    return node === painter ? box(style, content, `${more};background-color:#0000`, 'none') : box(style, content, more);
  }

  // The root's background, or else the body's, fills the window in place of its own box.
  const roots = [document.documentElement, document.body ?? document.documentElement];
  const backgroundOf = (root: Element) => styleValue.call(computedStyle(root), 'background');
  const painter = roots.find((root) => !/^(rgba\(0, 0, 0, 0\) )?none/.test(backgroundOf(root)));
  const background = painter ? backgroundOf(painter) : '';
  const backdrop = ruleFor(`position:fixed;inset:0;z-index:-2147483647;background:${background}`);
  const html = `<div class="${backdrop}"/>${copy(document.documentElement)}`;
  return { html, css: Array.from(rules, ([text, index]) => `.c${index}{${text}}`).join('') };
}
