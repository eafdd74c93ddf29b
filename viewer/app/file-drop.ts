import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { fetchCode } from '../ui/fetch-code.ts';
import { baseStyles } from '../ui/styles.ts';

/** Takes replay files that are dropped anywhere on the window, or picked after `choose`. */
@customElement('rt-file-drop')
export class FileDrop extends LitElement {
  static override styles = [
    baseStyles,
    css`
      div {
        position: fixed; inset: 12px; z-index: 90; display: grid; place-content: center; gap: 6px; text-align: center;
        border: 2px dashed var(--rt-accent); border-radius: var(--rt-radius-large); pointer-events: none;
        background: color-mix(in srgb, var(--rt-background) 94%, transparent);
      }
    `,
  ];

  /** How many elements the drag has entered and not left. */
  @state() private depth = 0;
  @query('input') private input!: HTMLInputElement;

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) addEventListener(type, this.dragged);
  }

  choose(): void {
    this.input.click();
  }

  override render(): TemplateResult {
    return html`<input type="file" multiple hidden @change=${this.chosen} />
      <div ?hidden=${this.depth <= 0}>
        <h2>Drop a replay to watch it</h2>
        <p class="muted">Drop two to compare them. They are uploaded to this server, unlisted.</p>
      </div>`;
  }

  private readonly dragged = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'dragenter') this.depth++;
    if (event.type === 'dragleave') this.depth--;
    if (event.type !== 'drop') return;
    this.depth = 0;
    void open([...event.dataTransfer.files]);
  };

  private chosen(): void {
    void open([...(this.input.files ?? [])]);
    this.input.value = '';
  }
}

async function open(files: readonly File[]): Promise<void> {
  await (await fetchCode(import('./open-files.ts')))?.openFiles(files);
}
