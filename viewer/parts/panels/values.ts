import { html, type TemplateResult } from 'lit';
import { DICTIONARY, entriesOf, isObject, isRow, kindOf } from '../../../engine/base/index.ts';
import { sizeOf } from '../../simulation/watched-path.ts';

const SUMMARY_CHARACTERS = 90;
const STRING_CHARACTERS = 2000;

/** A value on one line. A number is exact at the top, and rounded within a summary. */
export function summarize(value: unknown, depth = 0): string {
  if (typeof value === 'number' && depth === 0) return Object.is(value, -0) ? '-0' : String(value);
  if (typeof value === 'number') return String(Number(value.toFixed(2)));
  if (typeof value === 'string')
    return JSON.stringify(value.slice(0, depth === 0 ? STRING_CHARACTERS : SUMMARY_CHARACTERS));
  if (value === undefined) return 'absent';
  if (!isObject(value)) return String(value);
  const kind = kindOf(value);
  if (kind && kind !== DICTIONARY)
    return `${kind.name}(${sizeOf(value)})${depth > 0 ? '' : ` ${listChildren(value, depth)}`}`;
  if (Array.isArray(value) && value.length > 0 && (depth > 0 || typeof value[0] === 'object'))
    return `[${value.length} ${value.length === 1 ? 'item' : 'items'}]`;
  return depth > 1 ? '{…}' : listChildren(value, depth);
}

function listChildren(value: object, depth: number): string {
  const isList = isRow(value);
  let text = '';
  for (const [key, child] of entriesOf(value)) {
    text += text && ', ';
    if (text.length > SUMMARY_CHARACTERS) {
      text += '…';
      break;
    }
    text += `${isList ? '' : `${key}: `}${summarize(child, depth + 1)}`;
  }
  return isList ? `[${text}]` : `{${text}}`;
}

export function renderValue(value: unknown): TemplateResult {
  const text = summarize(value);
  return html`<span class="clip ${typeof value}" title=${text}>${text}</span>`;
}
