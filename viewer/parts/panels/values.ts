import { html, type TemplateResult } from 'lit';

const SUMMARY_CHARACTERS = 90;
const STRING_CHARACTERS = 2000;

/** A value on one line. A number is exact at the top, and rounded within a summary. */
export function summarize(value: unknown, depth = 0): string {
  if (typeof value === 'number') return String(depth === 0 ? value : Number(value.toFixed(2)));
  if (typeof value === 'string')
    return JSON.stringify(value.slice(0, depth === 0 ? STRING_CHARACTERS : SUMMARY_CHARACTERS));
  if (value === undefined) return 'absent';
  if (typeof value !== 'object' || value === null) return String(value);
  const isList = Array.isArray(value);
  if (isList && value.length > 0 && (depth > 0 || typeof value[0] === 'object'))
    return `[${value.length} ${value.length === 1 ? 'item' : 'items'}]`;
  if (depth > 1) return '{…}';
  let text = '';
  for (const key in value) {
    text += text && ', ';
    if (text.length > SUMMARY_CHARACTERS) {
      text += '…';
      break;
    }
    text += `${isList ? '' : `${key}: `}${summarize((value as Record<string, unknown>)[key], depth + 1)}`;
  }
  return isList ? `[${text}]` : `{${text}}`;
}

export function renderValue(value: unknown): TemplateResult {
  const text = summarize(value);
  return html`<span class="clip ${typeof value}" title=${text}>${text}</span>`;
}
