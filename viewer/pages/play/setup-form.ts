import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { JsonSchema } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Field, fieldStyles, readField, renderField } from './schema-field.ts';

export interface Choices {
  readonly setup: Record<string, unknown>;
  readonly seed: number | undefined;
}

const SEED: Field = {
  name: '$seed',
  required: false,
  schema: { title: 'Seed', type: 'integer', minimum: 0, maximum: 2 ** 32 - 1, default: 'A new one each run' },
};

/** A form made from a game's setup schema, and a seed. It fires `edit`. */
@customElement('rt-setup-form')
export class SetupForm extends LitElement {
  static override styles = [baseStyles, fieldStyles, css`:host { display: block; }`];

  @property({ attribute: false }) game!: Game;
  /** The seed is not the player's to choose. */
  @property({ type: Boolean }) seeded = false;
  @query('form') private form!: HTMLFormElement;

  /** Throws if a field cannot be read. The game's schema judges the values. */
  get choices(): Choices {
    const values = this.fields.map((field) => [field.name, readField(field, this.form)]);
    const setup = Object.fromEntries(values.filter(([, value]) => value !== undefined));
    return { setup, seed: this.seeded ? undefined : (readField(SEED, this.form) as number | undefined) };
  }

  override render(): TemplateResult {
    return html`<form class="stack" novalidate @input=${() => this.dispatchEvent(new Event('edit'))} @submit=${this.leave}>
      ${repeat([...this.fields, ...(this.seeded ? [] : [SEED])], ({ name }) => name, renderField)}
      <button hidden></button>
    </form>`;
  }

  /** What the game inherits from past runs is not typed in. */
  private get fields(): Field[] {
    const { setup, inherit } = this.game;
    const { properties = {}, required = [] } = setup as {
      properties?: Record<string, JsonSchema>;
      required?: string[];
    };
    const inherited = inherit?.setup([]) ?? {};
    return Object.entries(properties)
      .filter(([name]) => !Object.hasOwn(inherited, name))
      .map(([name, schema]) => ({ name, schema, required: required.includes(name) }));
  }

  /** Enter in a field hands the keys back to the game. */
  private leave(event: Event): void {
    event.preventDefault();
    (this.shadowRoot?.activeElement as HTMLElement | null)?.blur();
  }
}
