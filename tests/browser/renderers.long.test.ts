// Views as the libraries' own manuals write them, with no thought for Retick's content policy.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Canvas, loadImage } from '@napi-rs/canvas';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import { CLIMB, scratchFolder } from '../support/cli.ts';
import { startServer } from '../support/server.ts';

const visitors = useBrowser();

const PIXI = `import { Application, Assets, ColorMatrixFilter, Sprite } from 'pixi.js';
import red from './red.png';
export default { width: 200, height: 100, async mount(element) {
  const app = new Application();
  await app.init({ background: '#0000ff', resizeTo: element, resolution: 2 });
  element.appendChild(app.canvas);
  const sprite = app.stage.addChild(new Sprite({ texture: await Assets.load(red), width: 100, height: 100 }));
  sprite.filters = [new ColorMatrixFilter()];
  return { draw: ({ tick }) => (sprite.x = tick) };
} };`;

const THREE = `import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import model from './square.gltf';
export default { width: 200, height: 100, async mount(element) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(element.clientWidth, element.clientHeight);
  element.appendChild(renderer.domElement);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x0000ff);
  const square = (await new GLTFLoader().loadAsync(model)).scene;
  scene.add(square);
  const camera = new THREE.OrthographicCamera(0, 200, 100, 0, -1, 1);
  renderer.setAnimationLoop(() => renderer.render(scene, camera));
  return { draw: ({ tick }) => (square.position.x = tick) };
} };`;

function redPng() {
  const canvas = new Canvas(4, 4);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 4, 4);
  return canvas.encodeSync('png');
}

/** A square of 100 units, whose texture lies in its buffer as in a .glb. */
function squareModel(png) {
  const corners = new Float32Array([0, 0, 0, 100, 0, 0, 0, 100, 0, 100, 100, 0]);
  const bytes = Buffer.concat([Buffer.from(corners.buffer), png]);
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_materials_unlit'],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } }],
    textures: [{ source: 0 }],
    images: [{ bufferView: 1, mimeType: 'image/png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [0, 0, 0], max: [100, 100, 0] }],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: png.length },
    ],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
  });
}

/** The colours in the middle of each quarter, from left to right. */
async function quartersOf(png) {
  const context = new Canvas(200, 100).getContext('2d');
  context.drawImage(await loadImage(Buffer.from(png)), 0, 0, 200, 100);
  return [25, 75, 125, 175].map((x) => context.getImageData(x, 50, 1, 1).data.slice(0, 3).join());
}

test.for([
  ['Pixi', PIXI],
  ['three.js', THREE],
])('%s loads its files and runs its own loop, in an embed, an exported file and a preview', async ([, view]) => {
  const png = redPng();
  const files = { 'game.ts': readFileSync(CLIMB), 'view.ts': view, 'red.png': png, 'square.gltf': squareModel(png) };
  const folder = scratchFolder(files);
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(folder, 'node_modules'));
  const server = await startServer({ shipped: false, games: [folder] });
  onTestFinished(() => server.close());
  const id = await server.upload(JSON.stringify({ game: 'climb', seed: 1, ticks: 100 }));
  const wanted = ['0,0,255', '255,0,0', '255,0,0', '0,0,255'];

  const html = await (await server.send(`/api/replays/${id}/export.html?t=50`)).text();
  const page = await visitors.open(undefined, { viewport: { width: 500, height: 500 } });
  for (const url of [`${server.url}/embed/${id}?t=50`, `file://${scratchFolder({ 'run.html': html })}/run.html`]) {
    await page.goto(url);
    const picture = page.locator('rt-stage [data-tick="50"]');
    await expect.poll(async () => quartersOf(await picture.screenshot()), PATIENTLY).toEqual(wanted);
  }
  await page.close();
  const preview = await server.send(`/api/replays/${id}/picture.png?t=50`);
  expect(await quartersOf(await preview.arrayBuffer())).toEqual(wanted);
});
