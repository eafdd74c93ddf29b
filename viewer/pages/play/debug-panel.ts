import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../../engine/base/index.ts';
import type { CommandDefinition } from '../../../engine/game/index.ts';
import { formatName } from '../../ui/format.ts';
import '../../ui/message.ts';
import type { LiveSession } from '../../client/live-session.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Field, fieldStyles, readField, renderField } from './schema-field.ts';

/** For a command that does not describe its arguments. */
const ANY_ARGUMENTS: Field = { name: 'arguments', required: true, schema: { title: 'Arguments', default: [] } };

/** A small form for each of a game's commands. It fires `sent`. */
@customElement('rt-debug-panel')
export class DebugPanel extends LitElement {
  static override styles = [
    baseStyles,
    fieldStyles,
    css`
      form { padding-top: 12px; border-top: 1px solid var(--rt-border); gap: 6px; }
      .row { align-items: end; }
      .row > div { flex: 1 1 5.5em; min-width: 0; }
    `,
  ];

  @property({ attribute: false }) session!: LiveSession;
  @property({ type: Boolean }) disabled = false;
  @state() private refusal: { name: string; message: string } | undefined;

  override render(): TemplateResult {
    return html`<div class="stack">
      <p class="hint">Commands are recorded like any input. A run that uses one is unranked.</p>
      ${Object.entries(this.session.game.commands).map(([name, command]) => this.renderCommand(name, command))}
    </div>`;
  }

  private renderCommand(name: string, { args, description }: CommandDefinition): TemplateResult {
    const fields = args?.map((schema, index) => ({ name: `argument ${index + 1}`, schema, required: true }));
    return html`<form class="stack" novalidate aria-label=${formatName(name)} @submit=${(event: Event) => this.send(event, name, fields)}>
      <div class="row">
        ${(fields ?? [ANY_ARGUMENTS]).map(renderField)}<button ?disabled=${this.disabled}>${formatName(name)}</button>
      </div>
      ${description ? html`<p class="hint">${description}</p>` : nothing}
      ${this.refusal?.name === name ? html`<rt-message kind="error">${this.refusal.message}</rt-message>` : nothing}
    </form>`;
  }

  private send(event: Event, name: string, fields: readonly Field[] | undefined): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    try {
      const args = fields?.map((field) => readField(field, form) ?? null) ?? readField(ANY_ARGUMENTS, form);
      if (!Array.isArray(args)) throw new Error('Arguments must be a list, such as [3, "left"].');
      this.session.command({ name, args });
      this.refusal = undefined;
      this.dispatchEvent(new Event('sent'));
    } catch (error) {
      this.refusal = { name, message: messageOf(error) };
    }
  }
}
