import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { FolderOpen, Gamepad2, LibraryBig, Settings } from 'lucide';
import { icon } from '../ui/icon.ts';
import { baseStyles } from '../ui/styles.ts';
import logo from './icon.svg';

const PLACES = [
  { path: '/', label: 'Games', shape: Gamepad2 },
  { path: '/library', label: 'Library', shape: LibraryBig },
  { path: '/settings', label: 'Settings', shape: Settings },
];

/** The bar at the top of every page. It fires `choose-file`. */
@customElement('rt-header')
export class Header extends LitElement {
  static override styles = [
    baseStyles,
    css`
      /* Its lower edge is a ruler: a mark for each tick, and a longer one for each tenth. */
      header {
        display: flex; align-items: center; gap: 4px; height: var(--rt-header-height); padding: 0 var(--rt-gutter) 6px;
        border-bottom: 1px solid var(--rt-border);
        background:
          linear-gradient(90deg, var(--rt-border) 1px, transparent 0) 0 100% / 8px 3px repeat-x,
          linear-gradient(90deg, var(--rt-border) 1px, transparent 0) 0 100% / 80px 7px repeat-x;
      }
      .brand {
        display: flex; align-items: center; gap: 9px; margin-right: auto; border-radius: var(--rt-radius);
        color: var(--rt-text); font-size: 1.125rem; font-weight: 700; letter-spacing: -0.03em; text-decoration: none;
      }
      nav { display: flex; gap: 4px; }
      .quiet { color: var(--rt-muted); }
      .quiet[aria-current] { background: var(--rt-sunken); color: var(--rt-text); }
      @media (max-width: 640px) {
        .quiet { width: 40px; padding: 0; font-size: 1rem; }
        .quiet span { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
      }
    `,
  ];

  @property() path = '';

  override render(): TemplateResult {
    return html`<header>
      <a class="brand" href="/"><img src=${logo} alt="" width="26" height="26" />Retick</a>
      <nav aria-label="Main">
        ${PLACES.map(
          ({ path, label, shape }) =>
            html`<a class="button quiet" href=${path} aria-current=${path === this.path ? 'page' : nothing}>${icon(shape)}<span>${label}</span></a>`,
        )}
      </nav>
      <button class="quiet" @click=${() => this.dispatchEvent(new Event('choose-file'))}>${icon(FolderOpen)}<span>Open a file</span></button>
    </header>`;
  }
}
