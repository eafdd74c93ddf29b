/** In a view's CSS, these mean the view's own element. */
const PAGE_SELECTOR = /(?<=^|,\s*)(?:(?::root|html)(?:\s*>\s*|\s+)body|:root|html|body)(?![\w-])/g;

export const VIEW_SELECTOR = '[part=view]';

const declared = new Set<string>();
const documentSheet = new CSSStyleSheet();

/** A view's CSS as a sheet for its shadow root. Its fonts go to the document, since a shadow root cannot declare any. */
export function readStyles(styles: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  adapt(sheet.cssRules);
  return sheet;
}

/** Resolves when the fonts that views have declared can be drawn with. A canvas would not wait for them. */
export async function fontsLoaded(): Promise<void> {
  const fonts = [...documentSheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule);
  const families = fonts.map(({ style }) => style.getPropertyValue('font-family').replace(/^"|"$/g, ''));
  const faces = [...document.fonts].filter(({ family }) => families.includes(family.replace(/^"|"$/g, '')));
  await Promise.allSettled(faces.map((face) => face.load()));
}

function adapt(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) rule.selectorText = rule.selectorText.replace(PAGE_SELECTOR, VIEW_SELECTOR);
    else if (rule instanceof CSSGroupingRule) adapt(rule.cssRules);
    else if (/^@(font-face|property)/.test(rule.cssText)) declare(rule.cssText);
  }
}

function declare(rule: string): void {
  if (declared.has(rule)) return;
  if (declared.size === 0) document.adoptedStyleSheets = [...document.adoptedStyleSheets, documentSheet];
  declared.add(rule);
  documentSheet.insertRule(rule, documentSheet.cssRules.length);
}
