const LABELS = {
  limit: 'The bare rules (the limit)',
  verify: 'Retick verify',
  immer: 'immer on every tick',
  'boardgame.io': 'boardgame.io',
};
const [LEFT, MAX_BAR_LENGTH, ROW] = [190, 440, 34];

/** Bars of how many times faster than real time each contender is. */
export function drawChart(bouts): string {
  const speedOf = (name) => 1e6 / 60 / bouts[name].microsecondsATick;
  const fastest = Math.max(...Object.keys(LABELS).map(speedOf));
  const rows = Object.entries(LABELS).map(([name, label], index) => {
    const [y, width] = [52 + index * ROW, (speedOf(name) / fastest) * MAX_BAR_LENGTH];
    const [fill, weight] = name === 'verify' ? ['#0f766e', 700] : ['#a8b0ba', 400];
    return `<g font-weight="${weight}"><text x="${LEFT - 12}" y="${y + 16}" text-anchor="end">${label}</text>
<rect x="${LEFT}" y="${y}" width="${width.toFixed(1)}" height="22" rx="2" fill="${fill}"/>
<text x="${(LEFT + width + 8).toFixed(1)}" y="${y + 16}">${Number(speedOf(name).toPrecision(3))}×</text></g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="200" font-family="system-ui, sans-serif" font-size="13" fill="#1c2330">
<rect width="700" height="200" rx="8" fill="#fff"/>
<text x="20" y="30" font-size="15" font-weight="700">Times faster than real time: SpellLoop at 200 enemies, one core</text>
${rows.join('\n')}
</svg>
`;
}
