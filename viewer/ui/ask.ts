import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { messageOf } from '../../engine/base/index.ts';
import './dialog.ts';
import type { Dialog } from './dialog.ts';
import './message.ts';
import { baseStyles } from './styles.ts';

export interface Question {
  readonly heading: string;
  readonly text?: string;
  /** The words on the button that agrees. */
  readonly action: string;
  readonly danger?: boolean;
  readonly field?: {
    readonly label: string;
    readonly value: string;
    readonly maxLength?: number;
    readonly readOnly?: boolean;
  };
  /** Acts on the answer. If it fails, the dialog says why and keeps what was typed. */
  act?(answer: string): Promise<unknown>;
}

@customElement('rt-question')
class QuestionDialog extends LitElement {
  static override styles = [
    baseStyles,
    css`.row { justify-content: end; margin-top: 4px; } p { overflow-wrap: anywhere; }`,
  ];

  question!: Question;
  settle!: (answer: string | undefined) => void;
  private answer: string | undefined;
  @state() private problem: string | undefined;
  @query('rt-dialog') private dialog!: Dialog;
  @query('input') private input!: HTMLInputElement | null;

  override render(): TemplateResult {
    const { heading, text, action, danger, field } = this.question;
    return html`<rt-dialog open .heading=${heading} @close=${() => this.settle(this.answer)}>
      <form class="stack" @submit=${this.agree}>
        ${text ? html`<p class="muted">${text}</p>` : nothing}
        ${
          field &&
          html`<label class="field">${field.label}
            <input required .value=${field.value} maxlength=${field.maxLength ?? nothing} ?readonly=${field.readOnly}
              @focus=${() => this.input?.select()} />
          </label>`
        }
        ${this.problem && html`<rt-message kind="error">${this.problem}</rt-message>`}
        <div class="row">
          <button type="button" ?hidden=${field?.readOnly} @click=${this.close}>Cancel</button>
          <button class=${danger ? 'danger' : 'primary'}>${action}</button>
        </div>
      </form>
    </rt-dialog>`;
  }

  private async agree(event: Event): Promise<void> {
    event.preventDefault();
    const answer = this.input?.value ?? '';
    try {
      await this.question.act?.(answer);
      this.answer = answer;
      this.close();
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  private close(): void {
    this.dialog.open = false;
  }
}

/** Asks in a dialog. Gives the field's text ('' if there is no field), or undefined if the user backed out. */
export async function ask(question: Question): Promise<string | undefined> {
  const dialog = new QuestionDialog();
  const answer = await new Promise<string | undefined>((settle) => {
    document.body.append(Object.assign(dialog, { question, settle }));
  });
  dialog.remove();
  return answer;
}
