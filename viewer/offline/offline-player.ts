import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ExportedPage, ReplayInfo } from '../../server/protocol/types.ts';
import type { SideSource } from '../pages/compare/comparison.ts';
import { WatchPage } from '../pages/watch/watch-page.ts';
import { openPlayable } from '../parts/viewing/playable.ts';
import { Viewing } from '../parts/viewing/viewing.ts';
import type { Workbench } from '../parts/viewing/workbench.ts';
import type { SimulationClient } from '../simulation/client.ts';
import { formatPlayer } from '../ui/format.ts';
import type { Page } from '../ui/page.ts';
import { WORKERS } from './sources.ts';

class OfflineViewing extends Viewing {
  /** An unfinished replay has no server here to ask for more of it. */
  override start(): void {
    this.setInfo(this.info);
  }
}

/** The replay page with all its panels, less what needs a server. */
@customElement('rt-offline-player')
class OfflinePlayer extends WatchPage {
  static override styles = [...WatchPage.styles, css`:host { --rt-header-height: 0px; } h1 { font-size: 1.25rem; }`];

  parts!: ConstructorParameters<typeof Viewing>[0];

  protected override async openViewing(signal: AbortSignal): Promise<Viewing> {
    return new OfflineViewing(this.parts, signal);
  }

  protected override renderHeader({ viewing: { info } }: Workbench): TemplateResult {
    const facts = [info.gameTitle, formatPlayer(info.playedBy), `Seed ${info.seed}`, `Rules ${info.version}`];
    return html`<div><h1>${info.title}</h1><p class="small muted">${facts.join(' · ')} · Exported by Retick</p></div>`;
  }
}

export async function openPlayer({ title }: ExportedPage, source: SideSource): Promise<Page<'id'>> {
  const { urls } = source;
  const { simulation, picture } = await openPlayable(source, WORKERS.simulation());
  const parts = { info: describe(title, simulation, source), urls, simulation, picture, viewProblem: undefined };
  return Object.assign(new OfflinePlayer(), { parts });
}

/** What a server would say of it, had it nothing to add to the file. */
function describe(title: string, { game, header, progress }: SimulationClient, { ownRules }: SideSource): ReplayInfo {
  return {
    id: '',
    game: game.id,
    gameTitle: game.title,
    version: game.version,
    title,
    ticks: progress.lastTick,
    tickRate: game.tickRate,
    players: game.players,
    seed: header.seed,
    name: null,
    day: null,
    mode: '',
    status: 'pending',
    live: false,
    finished: progress.ending !== undefined,
    outcome: null,
    desync: null,
    problem: ownRules ? null : 'This plays under other code than it was recorded with.',
    cartridge: null,
    standIn: false,
    labels: {},
    playedBy: header.playedBy ?? 'script',
    digest: null,
    parent: null,
    public: false,
    unranked: null,
    editable: false,
    mine: false,
    createdAt: '',
  };
}
