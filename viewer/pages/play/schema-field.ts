import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import type { JsonSchema } from '../../../engine/base/index.ts';
import { messageOf } from '../../../engine/base/index.ts';
import { formatName } from '../../ui/format.ts';

/** One value that a form asks for, by its JSON Schema. */
export interface Field {
  readonly name: string;
  readonly schema: JsonSchema;
  readonly required: boolean;
}

export const fieldStyles: CSSResult = css`
  .check { display: flex; align-items: center; gap: 8px; font-size: 0.8125rem; font-weight: 550; }
  .check input { width: 16px; height: 16px; margin: 0; }
  .hint { margin-top: 2px; color: var(--rt-muted); font-size: 0.75rem; }
  .check + .hint { padding-left: 24px; }
  .field > * { width: 100%; }
  textarea { font-family: var(--rt-mono); resize: vertical; }
`;

export function renderField(field: Field): TemplateResult {
  const { name, schema } = field;
  const hint = schema.description ? html`<p class="hint">${schema.description}</p>` : nothing;
  const control =
    kindOf(schema) === 'boolean'
      ? html`<label class="check"><input type="checkbox" name=${name} ?checked=${schema.default === true} />${labelOf(field)}</label>`
      : html`<label class="field">${labelOf(field)}${renderControl(field)}</label>`;
  return html`<div>${control}${hint}</div>`;
}

/** Undefined for an optional field that was not changed, so that an untouched form gives an empty setup. */
export function readField(field: Field, form: HTMLFormElement): unknown {
  const { name, schema, required } = field;
  const entry = new FormData(form).get(name);
  const kind = kindOf(schema);
  if (kind === 'boolean') {
    const isChecked = entry !== null;
    return required || isChecked !== (schema.default === true) ? isChecked : undefined;
  }
  const text = String(entry ?? '');
  if ((kind === 'text' && required ? text : text.trim()) === '')
    return required ? (schema.default ?? (kind === 'text' ? '' : undefined)) : undefined;
  if (kind === 'text') return text;
  try {
    return kind === 'number' ? Number(text) : JSON.parse(text);
  } catch (error) {
    throw new Error(`${labelOf(field)} must be JSON: ${messageOf(error)}`);
  }
}

function labelOf({ name, schema }: Field): string {
  const label = String(schema.title ?? name);
  return /^[a-z]\w*$/.test(label) ? formatName(label) : label;
}

function kindOf({ type, enum: choices }: JsonSchema): 'choice' | 'boolean' | 'number' | 'text' | 'json' {
  if (Array.isArray(choices)) return 'choice';
  if (type === 'integer' || type === 'number') return 'number';
  if (type === 'string') return 'text';
  return type === 'boolean' ? 'boolean' : 'json';
}

function renderControl({ name, schema, required }: Field): TemplateResult {
  const kind = kindOf(schema);
  if (kind === 'choice') {
    return html`<select name=${name}>
      ${required ? nothing : html`<option value="">Default</option>`}
      ${(schema.enum as unknown[]).map(
        (choice) =>
          html`<option value=${JSON.stringify(choice)} ?selected=${required && choice === schema.default}>${String(choice)}</option>`,
      )}
    </select>`;
  }
  if (kind === 'json') {
    const example = JSON.stringify(schema.default) ?? 'JSON';
    return html`<textarea name=${name} rows="2" spellcheck="false" placeholder=${example}></textarea>`;
  }
  // A phone must not capitalise or correct what was typed.
  if (kind === 'text')
    return html`<input name=${name} placeholder=${schema.default ?? ''} autocapitalize="none" autocorrect="off" spellcheck="false" />`;
  const { minimum = nothing, maximum = nothing } = schema;
  const initial = required ? (schema.default ?? minimum) : nothing;
  return html`<input name=${name} type="number" step=${schema.type === 'integer' ? 1 : 'any'} min=${minimum} max=${maximum}
    value=${initial} placeholder=${schema.default ?? ''} />`;
}
