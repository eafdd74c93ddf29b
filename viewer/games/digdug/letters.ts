import { FIELD } from '../../../machines/digdug/data.ts';
import { ahead } from '../../../machines/digdug/grid.ts';
import { drawSprite, noise, sprite } from '../shared/index.ts';
import { COLOURS, Display, HEIGHT, WIDTH } from './display.ts';
import { blinks, type Look } from './look.ts';

const LETTERS = { player: 'P', pooka: 'O', fygar: 'F', rock: 'R', bonus: 'X', gem: '♦' };
const ACTOR_SIZE = 1.2;
const SIZE_A_STAGE = 0.4;
const LAYERS = [
  ['#54351b', '#744b27'],
  ['#462917', '#643c21'],
  ['#381f14', '#54301e'],
  ['#2a1712', '#44261c'],
] as const;
const CLOUDS = [7, 26, 52, 69];
const BACKDROP = sprite({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, (canvas, scale) =>
  paintBackdrop(new Display(canvas, scale)),
);

/** The field as a character display. */
export const letters: Look = {
  ground(display, earth) {
    drawSprite(display.canvas, BACKDROP, 0, 0, display.scale);
    earth.forEach((row, index) => {
      for (const tunnel of row.matchAll(/ +/g))
        display.fill({ x: tunnel.index, y: FIELD.top + index }, tunnel[0].length, 1, COLOURS.black);
    });
  },
  figure(display, name, place, { facing, size = 1, ticks = 0, inflation = 0, isFaded, isHot } = {}) {
    if (name === 'rock') {
      display.fill({ x: place.x + 0.5 - 0.65 * size, y: place.y + 0.5 - size / 2 }, 1.3 * size, size, '#474a55');
      display.put(LETTERS.rock, place, COLOURS.rock, size);
      return;
    }
    const grown = size * (ACTOR_SIZE + inflation * SIZE_A_STAGE);
    const colour = isFaded || (isHot && blinks(ticks, 4)) ? COLOURS.text : COLOURS[name];
    display.glow(place, colour, 1.3 * grown);
    display.put(LETTERS[name], place, isFaded && blinks(ticks, 4) ? `${colour}70` : colour, grown);
    if (name !== 'player' || !facing) return;
    // The nozzle shows where the hose will go.
    const { x, y } = ahead(place, facing, size * (facing === 'up' || facing === 'down' ? 0.6 : 0.8));
    display.fill({ x: x + 1 / 3, y: y + 0.4 }, 1 / 3, 0.2, COLOURS.text);
  },
  hose(display, from, facing, cells) {
    const [character, size] = facing === 'up' || facing === 'down' ? ['|', 1.4] : ['=', 1.2];
    for (let cell = 1; cell <= cells; cell++) display.put(character, ahead(from, facing, cell), COLOURS.text, size);
  },
  flame(display, from, facing, cells, ticks) {
    for (let cell = 1; cell <= cells; cell++) {
      const { x, y } = ahead(from, facing, cell);
      display.glow({ x, y }, COLOURS.ember);
      display.put('~', { x, y: y + (blinks(ticks, 4) === (cell % 2 === 0) ? 0.1 : -0.1) }, COLOURS.fire, 1.4);
    }
  },
};

function paintBackdrop(display: Display): void {
  const { columns, rows, top, bottom, layerRows } = FIELD;
  display.fill({ x: 0, y: 0 }, columns, rows, COLOURS.panel);
  display.fill({ x: 0, y: 1 }, columns, 1, '#2458c4');
  display.fill({ x: 0, y: 2 }, columns, 1, '#3a78dc');
  CLOUDS.forEach((x, index) => {
    const y = 1.5 + (index % 2) * 0.4;
    display.fill({ x, y }, 5, 0.3, '#ffffff70');
    display.fill({ x: x + 1, y: y - 0.2 }, 2.5, 0.2, '#ffffff70');
  });
  LAYERS.forEach(([ground, grain], layer) => {
    const y = top + layer * layerRows;
    display.fill({ x: 0, y }, columns, layerRows, ground);
    shade(display, y, layerRows, grain);
  });
  display.fill({ x: 0, y: top - 0.2 }, columns, 0.2, '#4fb548');
  display.fill({ x: 0, y: bottom + 1 }, columns, 1, '#1d1e25');
  for (let stone = 0; stone < columns; stone++) {
    const place = {
      x: stone * 2 - (stone < columns / 2 ? 0 : columns + 1),
      y: bottom + (stone < columns / 2 ? 1.1 : 1.55),
    };
    display.fill(place, 1.85, 0.35, noise(stone) < 0.5 ? '#434653' : '#393b47');
  }
}

/** The light shade, ░: staggered dots, two across and five down in each cell. */
function shade(display: Display, top: number, rows: number, colour: string): void {
  for (let line = 0; line < rows * 5; line++) {
    for (let dot = 0; dot < FIELD.columns * 2; dot++) {
      display.fill({ x: dot / 2 + (line % 2) / 4, y: top + line / 5 + 0.05 }, 1 / 6, 1 / 10, colour);
    }
  }
}
