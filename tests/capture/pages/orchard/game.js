// Catch the apples with the arrow keys. It loads a module, an image, data and WebAssembly, as a real game does.
import { SPEED } from './speed.js';

const level = await (await fetch('level.json')).json();
const { instance } = await WebAssembly.instantiateStreaming(fetch(new URL('add.wasm', import.meta.url)));
const apple = Object.assign(new Image(), { src: 'apple.svg' });
await apple.decode();

const pen = document.querySelector('canvas').getContext('2d');
const visits = Number(localStorage.visits ?? 0) + 1;
localStorage.visits = visits;
const world = { frame: 0, basket: 320, presses: 0, caught: 0, visits, apples: [] };
const held = new Set();
globalThis.retick?.state(() => world);

addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('keydown', ({ key }) => {
  held.add(key);
  world.presses = instance.exports.add(world.presses, 1);
  if (key === 'l') console.log('<b>The basket</b> is at', world.basket);
  if (key === 'x') throw new Error('The basket broke');
  if (key === 'q') globalThis.retick?.end(world.presses);
  if (key === 't') document.body.appendChild(document.createElement('input')).focus();
});

function land({ x, y }) {
  if (y < 310) return false;
  if (Math.abs(x - world.basket) < 70) {
    globalThis.retick?.event('caught', { x });
    globalThis.retick?.score(++world.caught);
  } else console.log('Missed one at', x);
  return true;
}

function fill(colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}

requestAnimationFrame(function next() {
  requestAnimationFrame(next);
  world.basket += SPEED * (held.has('ArrowRight') - held.has('ArrowLeft'));
  if (world.frame++ % level.every === 0) world.apples.push({ x: 30 + Math.floor(Math.random() * 580), y: 30 });
  for (const each of world.apples) each.y += level.fall;
  world.apples = world.apples.filter((each) => !land(each));
  fill('#bfe3ef', 0, 0, 640, 360);
  fill('#3f8f45', 0, 0, 640, 44);
  fill('#79b35a', 0, 330, 640, 30);
  for (const { x, y } of world.apples) pen.drawImage(apple, x - 14, y - 14);
  fill('#9a6431', world.basket - 56, 306, 112, 32);
  document.querySelector('output').value = `· frame ${world.frame}`;
});
