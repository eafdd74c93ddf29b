import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../../engine/base/index.ts';
import { type Game, takesNoArguments } from '../../../engine/game/index.ts';
import { formatName } from '../../ui/format.ts';
import '../../ui/message.ts';
import type { ShownSession } from '../../client/frames.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Field, fieldStyles, readField, renderField } from './schema-field.ts';

/** For a command or a move that does not describe its arguments. */
const ANY_ARGUMENTS: Field = { name: 'arguments', required: true, schema: { title: 'Arguments', default: [] } };

/** A small form for each of a game's commands, or for each of its moves. It fires `sent`. */
@customElement('rt-command-forms')
export class CommandForms extends LitElement {
  static override styles = [
    baseStyles,
    fieldStyles,
    css`
      form { gap: 6px; }
      .row { align-items: end; }
      .row > div { flex: 1 1 5.5em; min-width: 0; }
      .commands form { padding-top: 12px; border-top: 1px solid var(--rt-border); }
      .moves { display: flex; flex-wrap: wrap; align-items: end; gap: 10px 16px; max-width: 640px; margin: 0 auto; }
      .moves form:has(.row > div) { flex: 1 1 11em; }
      .moves rt-message { flex: 1 0 100%; min-width: 0; overflow-wrap: anywhere; }
      /* A phone zooms in on a field whose text is any smaller. */
      .moves :is(input:not([type=checkbox]), select, button) { height: 44px; font-size: 1rem; }
    `,
  ];

  @property({ attribute: false }) session!: ShownSession;
  @property() list: 'commands' | 'moves' = 'commands';
  @property({ type: Boolean }) disabled = false;
  /** Whose moves the forms make. */
  player = 0;
  @state() private refusal: { name: string; message: string } | undefined;

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('session')) return;
    this.refusal = undefined;
    if (this.player >= this.session.bindings.length) this.player = 0;
  }

  override render(): TemplateResult {
    const forms = Object.entries(this.session.game[this.list]).map(([name, each]) => this.renderForm(name, each));
    if (this.list === 'moves')
      return html`<div class="moves" role="group" aria-label="Moves">${this.renderPlayers()}${forms}${this.renderRefusal()}</div>`;
    return html`<div class="commands stack">
      <p class="hint">Commands are recorded like any input. A run that uses one is unranked.</p>
      ${forms}
    </div>`;
  }

  private renderPlayers(): TemplateResult | typeof nothing {
    const players = this.session.bindings.length;
    if (players === 1) return nothing;
    return html`<label class="field">Move as<select @change=${(event: Event) => (this.player = (event.target as HTMLSelectElement).selectedIndex)}>
      ${Array.from({ length: players }, (_, player) => html`<option .selected=${player === this.player}>Player ${player + 1}</option>`)}
    </select></label>`;
  }

  private renderForm(name: string, definition: Game['commands' | 'moves'][string]): TemplateResult {
    const { args = takesNoArguments(definition) ? [] : undefined, description } = definition;
    const fields = args?.map((schema, index) => ({ name: `argument ${index + 1}`, schema, required: true }));
    const isMove = this.list === 'moves';
    return html`<form class="stack" novalidate autocomplete="off" aria-label=${formatName(name)} @submit=${(event: Event) => this.send(event, name, fields)}>
      ${description && isMove ? html`<p class="hint">${description}</p>` : nothing}
      <div class="row">
        ${(fields ?? [ANY_ARGUMENTS]).map(renderField)}<button class=${isMove && fields?.length !== 0 ? 'primary' : ''} ?disabled=${this.disabled}>${formatName(name)}</button>
      </div>
      ${description && !isMove ? html`<p class="hint">${description}</p>` : nothing}
      ${!isMove && this.refusal?.name === name ? this.renderRefusal() : nothing}
    </form>`;
  }

  private renderRefusal(): TemplateResult | typeof nothing {
    return this.refusal ? html`<rt-message kind="error">${this.refusal.message}</rt-message>` : nothing;
  }

  private send(event: Event, name: string, fields: readonly Field[] | undefined): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const isMove = this.list === 'moves';
    try {
      const args = fields?.map((field) => readField(field, form) ?? null) ?? readField(ANY_ARGUMENTS, form);
      if (!Array.isArray(args)) throw new Error('Arguments must be a list, such as [3, "left"].');
      this.session.command({ name, args, ...(isMove && { player: this.player }) });
      this.refusal = undefined;
      if (isMove) clearText(form);
      this.dispatchEvent(new Event('sent'));
    } catch (error) {
      // A player needs to know what is wrong with the move, and not on which tick of which game.
      const { cause } = error as Error;
      this.refusal = { name, message: isMove && typeof cause === 'string' ? cause : messageOf(error) };
    }
  }
}

/** Ready for the next word. The focus stays in the field, so that a phone keeps its keyboard up. */
function clearText(form: HTMLFormElement): void {
  const fields = form.querySelectorAll<HTMLInputElement>('input:not([type])');
  for (const field of fields) field.value = '';
  fields[0]?.focus();
}
