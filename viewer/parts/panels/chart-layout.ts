import { Graph, layout } from '@dagrejs/dagre';
import type { MachineOutline, StateOutline, TransitionOutline } from '../../../engine/game/index.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly state: StateOutline;
  readonly width: number;
  readonly height: number;
}

export interface Arrow {
  /** The transitions that it stands for. Empty for the arrow to an initial state. */
  readonly ids: readonly string[];
  readonly points: readonly Point[];
  readonly lines: readonly string[];
  readonly labelAt: Point;
}

/** A drawing, in pixels from its own top left corner. Outer boxes come before those within them. */
export interface ChartLayout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  /** Where a state starts, and where its own transitions into its children leave from. */
  readonly dots: readonly Point[];
}

// The text is monospaced, so its size is known without measuring.
export const LINE_PIXELS = 12;
const NAME_CHARACTER_PIXELS = 7.3;
const LABEL_CHARACTER_PIXELS = 6.1;
export const TITLE_PIXELS = 24;
const PADDING = 9;
const DOT_PIXELS = 8;
/** About a side panel's width. A wider drawing is shown smaller. */
const ROOM_PIXELS = 480;
const DOT = 'dot';

/** Lays out each level of a machine with dagre, from the innermost outwards. */
export function layOutChart({ root, transitions }: MachineOutline): ChartLayout {
  return layOutInside(root, transitions);
}

function layOutState(state: StateOutline, transitions: readonly TransitionOutline[]): ChartLayout {
  const inside = layOutInside(state, transitions);
  const isLeaf = state.children.length === 0;
  const width = Math.max(state.key.length * NAME_CHARACTER_PIXELS + 22, inside.width + 2 * PADDING);
  const height = isLeaf ? TITLE_PIXELS + 2 : TITLE_PIXELS + inside.height + PADDING;
  const frame = { width, height, boxes: [{ state, x: 0, y: 0, width, height }], arrows: [], dots: [] };
  return merge(frame, [[inside, { x: (width - inside.width) / 2, y: TITLE_PIXELS }]]);
}

function layOutInside(state: StateOutline, transitions: readonly TransitionOutline[]): ChartLayout {
  if (state.children.length === 0) return { width: 0, height: 0, boxes: [], arrows: [], dots: [] };
  const parts = state.children.map((child) => layOutState(child, transitions));
  const links = linksWithin(state, transitions);
  // Without links, dagre puts all in one rank: LR then stacks them, and TB lines them up.
  const [down, across] = (['TB', 'LR'] as const).map((direction) => arrange(parts, links, direction)) as [
    ChartLayout,
    ChartLayout,
  ];
  const cost = ({ width, height }: ChartLayout): number => height * Math.max(1, width / ROOM_PIXELS) ** 3;
  return cost(across) < cost(down) ? across : down;
}

interface Link {
  readonly from: string;
  readonly to: string;
  readonly ids: string[];
  readonly lines: string[];
}

/** The transitions between this state's children, or from itself into one. Deeper ends are named in the label. */
function linksWithin(state: StateOutline, transitions: readonly TransitionOutline[]): Link[] {
  const links = new Map<string, Link>();
  const link = (from: string, to: string): Link => {
    if (!links.has(`${from} ${to}`)) links.set(`${from} ${to}`, { from, to, ids: [], lines: [] });
    return links.get(`${from} ${to}`)!;
  };
  const childOver = (path: string): number =>
    state.children.findIndex((child) => `${path}.`.startsWith(`${child.path}.`));
  const below = (path: string, index: number): string => path.slice(state.children[index]!.path.length + 1);
  const initial = state.children.findIndex(({ key }) => key === state.initial);
  if (initial >= 0) link(DOT, String(initial));
  for (const { id, source, targets, label, guard } of transitions) {
    for (const target of targets) {
      const [from, to] = [childOver(source), childOver(target)];
      if (to < 0 || (from < 0 && source !== state.path)) continue;
      // A transition that stays within one child, and ends below it, is drawn inside that child.
      if (from === to && below(target, to) !== '') continue;
      const [deepSource, deepTarget] = [from < 0 ? '' : below(source, from), below(target, to)];
      const line = `${deepSource && `${deepSource}: `}${label}${guard ? ` [${guard}]` : ''}${deepTarget && ` → ${deepTarget}`}`;
      const { ids, lines } = link(from < 0 ? DOT : String(from), String(to));
      ids.push(id);
      if (!lines.includes(line)) lines.push(line);
    }
  }
  return [...links.values()].map((each) => ({
    ...each,
    lines: each.lines.flatMap((line) => (line.length > 22 ? line.split(/ (?=[[→])/) : line)),
  }));
}

function arrange(parts: readonly ChartLayout[], links: readonly Link[], rankdir: 'TB' | 'LR'): ChartLayout {
  const graph = new Graph().setGraph({ rankdir, nodesep: 12, edgesep: 10, ranksep: 24, marginx: 2, marginy: 2 });
  for (const [index, { width, height }] of parts.entries()) graph.setNode(String(index), { width, height });
  const hasDot = links.some(({ from }) => from === DOT);
  if (hasDot) graph.setNode(DOT, { width: DOT_PIXELS, height: DOT_PIXELS });
  for (const { from, to, lines } of links) {
    const width = Math.max(0, ...lines.map((line) => line.length * LABEL_CHARACTER_PIXELS + 4));
    graph.setEdge(from, to, { width, height: lines.length * LINE_PIXELS, labelpos: 'c' });
  }
  layout(graph);
  const arrows = links.map(({ from, to, ids, lines }): Arrow => {
    const { points, x = 0, y = 0 } = graph.edge(from, to);
    return { ids, lines, points, labelAt: { x, y } };
  });
  const { width, height } = graph.graph();
  const placed = parts.map((part, index): [ChartLayout, Point] => {
    const { x, y } = graph.node(String(index));
    return [part, { x: x - part.width / 2, y: y - part.height / 2 }];
  });
  return merge({ width, height, boxes: [], arrows, dots: hasDot ? [graph.node(DOT)] : [] }, placed);
}

function merge(base: ChartLayout, parts: readonly [ChartLayout, Point][]): ChartLayout {
  const [boxes, arrows, dots] = [[...base.boxes], [...base.arrows], [...base.dots]];
  for (const [part, offset] of parts) {
    const move = <Item extends Point>(item: Item): Item => ({ ...item, x: item.x + offset.x, y: item.y + offset.y });
    boxes.push(...part.boxes.map(move));
    dots.push(...part.dots.map(move));
    arrows.push(
      ...part.arrows.map((arrow) => ({ ...arrow, points: arrow.points.map(move), labelAt: move(arrow.labelAt) })),
    );
  }
  return { ...base, boxes, arrows, dots };
}
