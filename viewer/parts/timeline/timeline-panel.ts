import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { MoveHorizontal, ZoomIn, ZoomOut } from 'lucide';
import { indexAfter } from '../../../engine/replay/index.ts';
import type { InputRow } from '../../simulation/input-columns.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { iconButton } from '../panels/panel.ts';
import type { TickRange } from '../transport/playhead.ts';
import type { Mark } from '../transport/scrubber.ts';
import { CommandMarks } from './command-marks.ts';
import { Lanes } from './lanes.ts';
import { PRESENCE_WORDS, presenceTrack, statusAt } from './presence-track.ts';
import { TimePanel, timePanelStyles } from './time-panel.ts';
import { inputTrack, laneTrack, markTrack, rulerTrack, stillTrack, type Track } from './tracks.ts';

/** A track, with what its name's line says of the tick on screen. */
interface Row {
  readonly track: Track;
  readonly now?: string;
  readonly isNested?: boolean;
  readonly isHeld?: boolean;
}

/** Machine states, markers and held inputs over time. */
@customElement('rt-timeline-panel')
export class TimelinePanel extends TimePanel {
  static override styles = [
    timePanelStyles,
    css`
      ul { width: var(--names); margin: 0; padding: 0 10px 0 14px; list-style: none; }
      li { display: flex; align-items: center; justify-content: space-between; gap: 6px; font-size: 0.72rem; line-height: 1.3; }
      li .name { flex: none; max-width: 100%; font-weight: 560; }
      li.nested .name { padding-left: 10px; font-weight: 400; }
      li.input { justify-content: end; font: 0.625rem / 1.1 var(--rt-mono); color: var(--rt-muted); }
      li.input .name { font-weight: 400; }
      li.held .name { color: var(--rt-accent); font-weight: 750; }
      canvas { position: absolute; top: 0; left: var(--names); }
      input[type='range'] { flex: 0 1 220px; min-width: 50px; }
      @media (max-width: 640px) { .hint { visibility: hidden; } li .muted { display: none; } ul { padding-right: 4px; } }
    `,
  ];

  @state() private inputs:
    | { readonly rows: readonly InputRow[]; readonly range: TickRange; readonly key: string }
    | undefined;
  @query('canvas') private canvas!: HTMLCanvasElement;
  private lanes: Lanes | undefined;
  private readonly commands = new CommandMarks();
  private rows: Row[] = [];
  private painted = '';
  private isFetching = false;

  constructor() {
    super('Timeline');
    new Follow(this, () => this.bench.viewing.landmarks, 'change');
  }

  override willUpdate(): void {
    const { simulation, landmarks, moment, picture } = this.bench.viewing;
    const { game } = simulation;
    this.lanes ??= new Lanes(game.machines);
    this.lanes.catchUp(landmarks.transitions);
    this.commands.catchUp(landmarks.commands, game.players);
    const tick = moment?.state.tick ?? 0;
    const marks = (name: string, list: readonly Mark[], colour: string): Row[] =>
      list.length > 0 ? [{ track: markTrack(name, list, colour) }] : [];
    this.rows = [
      { track: rulerTrack(game.tickRate) },
      ...(picture?.stills?.length ? [{ track: stillTrack(picture.stills) }] : []),
      ...marks(game.milestones.length > 0 ? 'Milestones' : 'Events', landmarks.milestones, 'live'),
      ...[...this.commands.rows].flatMap(([name, list]) =>
        marks(name, list, name === 'Commands' ? 'side-a' : 'accent'),
      ),
      ...this.lanes.lanes.map((lane, place) => ({
        track: laneTrack(lane, place),
        isNested: lane.isNested,
        now: lane.spans[indexAfter(lane.spans, tick) - 1]?.label ?? '',
      })),
      ...Array.from({ length: game.players }, (_, player) => this.rowsOf(player, tick)).flat(),
    ];
    void this.fetchInputs();
  }

  override render(): TemplateResult {
    const { bench } = this;
    const { zoom, range } = bench;
    const ticks = range.to - range.from;
    const pan = ({ target }: Event): void => {
      const from = (target as HTMLInputElement).valueAsNumber;
      bench.setZoom({ from, to: from + ticks });
    };
    return html`${this.renderBar(
      html`<span class="hint grow clip muted">${
        zoom
          ? `Ticks ${formatNumber(zoom.from)} to ${formatNumber(zoom.to)}`
          : 'Drag to scrub, Shift-drag to loop, Ctrl-wheel to zoom'
      }</span>`,
      zoom
        ? html`<input type="range" aria-label="Pan the timeline" max=${bench.viewing.playhead.lastTick - ticks}
            step=${Math.ceil(ticks / 20)} .value=${live(String(zoom.from))} @input=${pan} />`
        : nothing,
      iconButton('Zoom out', ZoomOut, () => bench.zoomBy(0.5)),
      iconButton('Zoom in', ZoomIn, () => bench.zoomBy(2)),
      iconButton('Show the whole replay', MoveHorizontal, () => bench.setZoom(null)),
    )}
      ${this.renderSheet(html`<ul aria-label="Lanes">${this.rows.map(renderName)}</ul><canvas aria-hidden="true"></canvas>`)}`;
  }

  override updated(): void {
    const { width, rows, canvas } = this;
    const { range, viewing } = this.bench;
    const { knownTick } = viewing.landmarks;
    // The playhead is laid over the canvas, so play alone paints nothing.
    const key = [width, range.from, range.to, knownTick, this.inputs?.key, this.themeSerial, devicePixelRatio].join();
    if (key === this.painted || width === 0) return;
    this.painted = key;
    const height = rows.reduce((sum, { track }) => sum + track.height, 0);
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    const context = canvas.getContext('2d')!;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.textBaseline = 'middle';
    const colours = new Map<string, string>();
    const theme = (name: string): string => colours.get(name) ?? colours.set(name, this.theme(name)).get(name)!;
    for (const { track } of rows) {
      context.save();
      track.paint({ canvas: context, width, range, knownTick, theme });
      context.restore();
      context.translate(0, track.height);
    }
  }

  protected override find(tick: number, reach: number, y: number): Mark | undefined {
    let bottom = 0;
    for (const { track } of this.rows) {
      bottom += track.height;
      if (y < bottom) return track.find?.(tick, reach);
    }
    return undefined;
  }

  private rowsOf(player: number, tick: number): Row[] {
    const { info, simulation, moment } = this.bench.viewing;
    const { players } = simulation.game;
    const { inputs } = this;
    const held = (inputs?.rows ?? [])
      .filter((row) => row.player === player)
      .map((row) => ({
        track: inputTrack(row, inputs!.range, players),
        isHeld: moment?.state.previousInputs[player]?.[row.name] === true,
      }));
    const { presence } = this.commands;
    if (players === 1 && presence.size === 0) return held;
    const entries = presence.get(player) ?? [];
    const status = statusAt(entries, tick);
    const name = info.match?.players[player]?.name ?? `Player ${player + 1}`;
    return [{ track: presenceTrack(name, entries), now: status === 'here' ? '' : PRESENCE_WORDS[status] }, ...held];
  }

  private async fetchInputs(): Promise<void> {
    const { range, viewing } = this.bench;
    const key = [range.from, range.to, this.width, viewing.simulation.progress.loggedTicks].join();
    if (this.isFetching || this.width === 0 || key === this.inputs?.key) return;
    this.isFetching = true;
    const rows = await viewing.simulation.host.inputs(range.from, range.to, this.width);
    this.isFetching = false;
    this.inputs = { rows, range, key };
  }
}

function renderName({ track, now, isNested, isHeld }: Row): TemplateResult {
  const kind = isHeld === undefined ? (isNested ? 'nested' : '') : isHeld ? 'input held' : 'input';
  return html`<li class=${kind} .style="height: ${track.height}px" aria-hidden=${track.name === ''}>
    <span class="name clip">${track.name}</span> ${now ? html`<span class="clip muted" title=${now}>${now}</span>` : nothing}
    ${isHeld ? html`<span class="visually-hidden">held</span>` : nothing}
  </li>`;
}
