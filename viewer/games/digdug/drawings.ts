import { FIELD } from '../../../machines/digdug/data.ts';
import { ahead } from '../../../machines/digdug/grid.ts';
import type { Cell, Direction } from '../../../machines/digdug/world.ts';
import { drawSprite, fillCircle, noise } from '../shared/index.ts';
import { ART, FLAME_ART, paintArt } from './art.ts';
import { CELL, COLOURS } from './display.ts';
import { landOf, landscapeOf } from './landscape.ts';
import { blinks, type Look } from './look.ts';

/** A cell is narrower than it is high, so a tunnel is drawn this much wider on each side, to fit the figures. */
const TUNNEL_MARGIN = 3;
const ACTOR_SIZE = 1.1;
const SIZE_A_STAGE = 0.2;

export const drawings: Look = {
  ground({ canvas, scale }, earth, round) {
    const land = landOf(round);
    drawSprite(canvas, landscapeOf(land), 0, 0, scale);
    fillTunnels(canvas, earth, 1.5, `${land.glint}30`);
    fillTunnels(canvas, earth, 0, '#0e0a0e');
  },
  figure(display, name, place, { facing = 'right', size = 1, ticks = 0, inflation = 0, isFaded, isHot } = {}) {
    const { canvas } = display;
    if (name === 'player') display.glow(ahead(place, facing, 0.5), '#fff0b0', 2.6 * size);
    else if (name !== 'rock') display.glow(place, isHot ? COLOURS.ember : COLOURS[name], (isHot ? 2.4 : 1.4) * size);
    // Only the machine turns to point up or down. Creatures stay upright.
    const way = name === 'player' || facing === 'left' ? facing : 'right';
    drawAt(canvas, place, way, () => {
      const sway = Math.sin(ticks / 3) * (name === 'player' ? 0.03 : 0.07);
      const grown = size * (name === 'rock' ? 1 : ACTOR_SIZE) * (1 + inflation * SIZE_A_STAGE);
      canvas.scale(grown * (1 + sway), grown * (1 - sway));
      if (inflation > 0) drawBubble(canvas, COLOURS[name]);
      if (isFaded) drawSpores(canvas, ticks);
      paintArt(canvas, ART[name], isFaded ? '#fff8dcb0' : isHot && blinks(ticks, 4) ? '#ffe9b0' : undefined);
    });
  },
  hose({ canvas }, from, facing, cells) {
    const length = cells * (facing === 'up' || facing === 'down' ? CELL.height : CELL.width) + 4;
    drawAt(canvas, from, facing, () => {
      canvas.fillStyle = '#e9eef5';
      canvas.fillRect(0, -1.5, length, 3);
      canvas.fillStyle = '#1794ad';
      for (let rib = 12; rib < length - 4; rib += 4) canvas.fillRect(rib, -2, 1.5, 4);
      fillCircle(canvas, length - 2, 0, 3, COLOURS.ember);
    });
  },
  flame(display, from, facing, cells, ticks) {
    for (let cell = cells; cell >= 1; cell--) {
      const place = ahead(from, facing, cell);
      display.glow(place, COLOURS.ember, 2.4);
      drawAt(display.canvas, place, facing, () => {
        display.canvas.scale(0.9, (0.6 + cell * 0.2) * (blinks(ticks + cell * 3, 3) ? 1 : -0.85));
        paintArt(display.canvas, FLAME_ART);
      });
    }
  },
};

/** Draws in the middle of a cell, turned so that the drawing's right points along `facing`. */
function drawAt(canvas: CanvasRenderingContext2D, { x, y }: Cell, facing: Direction, draw: () => void): void {
  canvas.save();
  canvas.translate((x + 0.5) * CELL.width, (y + 0.5) * CELL.height);
  if (facing === 'left') canvas.scale(-1, 1);
  else if (facing !== 'right') canvas.rotate(facing === 'up' ? -Math.PI / 2 : Math.PI / 2);
  draw();
  canvas.restore();
}

function fillTunnels(canvas: CanvasRenderingContext2D, earth: readonly string[], rim: number, colour: string): void {
  const margin = TUNNEL_MARGIN + rim;
  canvas.beginPath();
  earth.forEach((row, index) => {
    const top = (FIELD.top + index) * CELL.height;
    for (const { index: column, 0: run } of row.matchAll(/ +/g)) {
      const width = run.length * CELL.width + 2 * margin;
      canvas.roundRect(column * CELL.width - margin, top - rim, width, CELL.height + 2 * rim, 7);
      // A joint to each open cell below, which hides the rounded corners between them.
      for (let x = column; x < column + run.length; x++) {
        if (earth[index + 1]?.[x] !== ' ') continue;
        canvas.roundRect(x * CELL.width - margin, top + CELL.height / 2, CELL.width + 2 * margin, CELL.height, 0);
      }
    }
  });
  canvas.fillStyle = colour;
  canvas.fill();
}

function drawBubble(canvas: CanvasRenderingContext2D, colour: string): void {
  fillCircle(canvas, 0, 0, 12, `${colour}50`);
  canvas.lineWidth = 0.8;
  canvas.strokeStyle = COLOURS.text;
  canvas.stroke();
  fillCircle(canvas, -7, -7, 1.3, '#fff');
}

function drawSpores(canvas: CanvasRenderingContext2D, ticks: number): void {
  for (let spore = 0; spore < 9; spore++) {
    const [angle, radius] = [spore * 0.7 + ticks / 20, 9 + 5 * noise(spore)];
    fillCircle(canvas, Math.cos(angle) * radius, Math.sin(angle) * radius, 1.2, COLOURS.pooka);
  }
}
