import { figure, median } from './figures.ts';
import { GROUPS, type RaceResults } from './race.ts';

const [WIDTH, MARGIN, PANEL_WIDTH, LABEL_WIDTH, MAX_BAR_LENGTH] = [820, 20, 400, 150, 180];
const [TOP, BAR_PITCH, LOG_PITCH] = [92, 20, 94];
const RETICK_CONTENDERS = ['step', 'verify'];

/** One panel: a group's contenders on one log, scaled to the slowest of them. */
function drawBars(
  labels: Record<string, string>,
  times: Record<string, number[]>,
  left: number,
  top: number,
): string[] {
  const slowest = Math.max(...Object.keys(labels).map((name) => median(times[name])));
  return Object.entries(labels).map(([name, label], index) => {
    const [x, y] = [left + LABEL_WIDTH, top + index * BAR_PITCH];
    const length = Math.max(1, Math.round((median(times[name]) / slowest) * MAX_BAR_LENGTH));
    const [text, fill, weight] = RETICK_CONTENDERS.includes(name)
      ? [`Retick ${name}`, '#0f766e', 700]
      : [label, '#a8b0ba', 400];
    return `<g font-weight="${weight}"><text x="${x - 8}" y="${y + 12}" text-anchor="end">${text}</text>
<rect x="${x}" y="${y}" width="${length}" height="15" rx="2" fill="${fill}"/>
<text x="${x + length + 6}" y="${y + 12}">${figure(median(times[name]))}</text></g>`;
  });
}

/** A row for each log, and a column for each group of contenders. */
export function drawChart(results: RaceResults): string {
  const height = TOP + Object.keys(results).length * LOG_PITCH;
  const leftOf = (column: number) => MARGIN + column * PANEL_WIDTH;
  const titles = GROUPS.map(
    ({ title }, column) =>
      `<text x="${leftOf(column)}" y="${TOP - 12}" font-size="13" font-weight="700">${title}</text>`,
  );
  const rows = Object.entries(results).flatMap(([name, times], row) => {
    const top = TOP + row * LOG_PITCH;
    return [
      `<path d="M${MARGIN} ${top}H${WIDTH - MARGIN}" stroke="#dde1e6"/>`,
      `<text x="${MARGIN}" y="${top + 17}" fill="#566070">${name}</text>`,
      ...GROUPS.flatMap(({ labels }, column) => drawBars(labels, times, leftOf(column), top + 26)),
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="system-ui, sans-serif" font-size="12" fill="#1c2330">
<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>
<text x="${MARGIN}" y="30" font-size="15" font-weight="700">Microseconds of processor time a tick</text>
<text x="${MARGIN}" y="49" fill="#566070">Shorter is faster. Each set of three bars has its own scale.</text>
${[...titles, ...rows].join('\n')}
</svg>
`;
}
