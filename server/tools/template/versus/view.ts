import { defineView } from 'retick/view';
import { COLOURS, drawFloe, drawPenguin, drawSea, HEIGHT, MAP, oval, WIDTH, write } from './art.ts';
import { WINS_NEEDED, type World, winnerOf } from './rules.ts';
import type { Charts } from './scene.ts';

/** As the viewer calls the seats. */
const NAMES = ['P1', 'P2'];

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  map: MAP,
  sounds: {
    dashed: [{ wave: 'triangle', hertz: 300, toHertz: 700, seconds: 0.1, volume: 0.4 }],
    bumped: [{ wave: 'sine', hertz: 190, toHertz: 70, seconds: 0.14 }],
    fell: [{ wave: 'noise', hertz: 1400, toHertz: 200, seconds: 0.3, volume: 0.3 }],
    round_ended: [{ hertz: 659, seconds: 0.15 }],
    match_won: [523, 659, 784].map((hertz, note) => ({ hertz, seconds: 0.2, delaySeconds: note / 8 })),
  },
  describe({ type, winner }) {
    if (winner === undefined) return undefined;
    return `${NAMES[winner as number] ?? 'Nobody'} wins the ${type === 'match_won' ? 'match' : 'round'}`;
  },
  // Paint from the state alone and keep nothing between frames: a seek or a rollback may jump to any tick.
  draw(canvas, { world, tick, machines, localPlayer }) {
    // Online, `localPlayer` is the seat of whoever is at this screen.
    const nameOf = (player: number): string => (player === localPlayer ? 'You' : NAMES[player]!);
    drawSea(canvas, tick);
    drawFloe(canvas, world.radius, tick);
    for (const [player, penguin] of [...world.penguins.entries()].sort(([, a], [, b]) => a.y - b.y)) {
      drawPenguin(canvas, penguin, COLOURS[player]!, nameOf(player), tick);
      drawWins(canvas, player, penguin.wins, nameOf(player));
    }
    if (machines.matches('match', 'ready')) {
      write(canvas, `Round ${world.round}`, WIDTH / 2, 36, 22);
      if (world.round === 1) write(canvas, 'Bump the other penguin into the sea', WIDTH / 2, 52, 9);
    }
    const winner = winnerOf(world);
    if (winner !== null)
      write(
        canvas,
        `${nameOf(winner)} ${winner === localPlayer ? 'win' : 'wins'}!`,
        WIDTH / 2,
        38,
        24,
        COLOURS[winner],
      );
  },
});

function drawWins(canvas: CanvasRenderingContext2D, player: number, wins: number, name: string): void {
  const x = player === 0 ? 44 : WIDTH - 44;
  write(canvas, name, x, 22, 12, COLOURS[player]);
  for (let win = 0; win < WINS_NEEDED; win++)
    oval(canvas, x + 14 * (win - (WINS_NEEDED - 1) / 2), 34, 5, 5, win < wins ? COLOURS[player]! : '#ffffff26');
}
