import { html, type TemplateResult } from 'lit';
import { MAX_NAME_LENGTH } from '../../server/protocol/constants.ts';
import { readPreference, writePreference } from '../client/preferences.ts';

/** What this browser's player calls themselves. Empty if nothing. */
export function playerName(): string {
  return readPreference('name')?.slice(0, MAX_NAME_LENGTH) ?? '';
}

/** The field for that name. The browser keeps it on each key, before `typed` is called. */
export function nameField(placeholder: string, typed?: (name: string) => void): TemplateResult {
  const keep = ({ target }: Event): void => {
    const name = (target as HTMLInputElement).value.trim();
    writePreference('name', name || undefined);
    typed?.(name);
  };
  return html`<label class="field">Your name
    <input maxlength=${MAX_NAME_LENGTH} autocomplete="nickname" value=${playerName()} placeholder=${placeholder} @input=${keep} />
  </label>`;
}
