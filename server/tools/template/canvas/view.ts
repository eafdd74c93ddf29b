import { defineView } from 'retick/view';
import { BASKET_REACH, BASKET_Y, HEIGHT, WIDTH, type World } from './rules.ts';
import type { Charts } from './scene.ts';

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  sounds: {
    star_caught: [{ wave: 'triangle', hertz: 660, toHertz: 990, seconds: 0.12 }],
    star_missed: [{ wave: 'sawtooth', hertz: 220, toHertz: 80, seconds: 0.4, volume: 0.4 }],
  },
  // Paint from the state alone and keep nothing between frames: the viewer may jump to any tick.
  draw(canvas, { world, tick, machines }) {
    drawNight(canvas);
    for (const { id, x, y } of world.stars) drawStar(canvas, x, y, 7, id + tick / 30);
    canvas.fillStyle = machines.matches('scene', 'playing.resting') ? '#ff7a85' : '#6fd6c4';
    canvas.beginPath();
    canvas.roundRect(world.basketX - BASKET_REACH, BASKET_Y, 2 * BASKET_REACH, 12, [2, 2, 10, 10]);
    canvas.fill();
    for (let life = 0; life < world.lives; life++) drawStar(canvas, WIDTH - 16 - 14 * life, 16, 5, 0);
    write(canvas, String(world.score), 22, 21, 14);
    if (machines.matches('scene', 'title')) {
      write(canvas, 'Catch the stars', WIDTH / 2, 108, 24);
      write(canvas, 'Enter starts, the arrow keys move', WIDTH / 2, 132, 10);
    }
    if (machines.matches('scene', 'over')) write(canvas, 'The night is over', WIDTH / 2, 116, 20);
  },
});

function drawNight(canvas: CanvasRenderingContext2D): void {
  const sky = canvas.createLinearGradient(0, 0, 0, HEIGHT);
  sky.addColorStop(0, '#0d1030');
  sky.addColorStop(1, '#3b2a66');
  canvas.fillStyle = sky;
  canvas.fillRect(0, 0, WIDTH, HEIGHT);
  canvas.fillStyle = '#ffffff55';
  for (let dot = 1; dot < 50; dot++) canvas.fillRect((dot * dot * 37) % 317, (dot * dot * dot * 11) % 199, 1, 1);
  canvas.fillStyle = '#14122b';
  canvas.fillRect(0, BASKET_Y + 12, WIDTH, HEIGHT);
}

/** A view may use Math.sin freely: nothing that it works out reaches the rules. */
function drawStar(canvas: CanvasRenderingContext2D, x: number, y: number, size: number, turn: number): void {
  canvas.fillStyle = '#ffd866';
  canvas.beginPath();
  for (let point = 0; point < 10; point++) {
    const [angle, radius] = [turn + (point * Math.PI) / 5, point % 2 === 0 ? size : size / 2];
    canvas.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
  canvas.fill();
}

function write(canvas: CanvasRenderingContext2D, text: string, x: number, y: number, size: number): void {
  canvas.fillStyle = '#f4f1ff';
  canvas.font = `600 ${size}px system-ui, sans-serif`;
  canvas.textAlign = 'center';
  canvas.fillText(text, x, y);
}
