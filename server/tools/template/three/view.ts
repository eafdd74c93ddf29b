import { defineView } from 'retick/view';
import * as THREE from 'three';
import { buildDesert } from './desert.ts';
import { isOver, type World } from './rules.ts';
import './view.css';

const WIDTH = 512;
const HEIGHT = 320;

export default defineView<World>({
  width: WIDTH,
  height: HEIGHT,
  sounds: {
    ring_taken: [{ wave: 'sine', hertz: 740, toHertz: 1110, seconds: 0.15 }],
    spire_hit: [{ wave: 'noise', hertz: 900, toHertz: 120, seconds: 0.4 }],
  },
  mount(element) {
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(WIDTH, HEIGHT);
    const camera = new THREE.PerspectiveCamera(55, WIDTH / HEIGHT, 0.5, 200);
    const { scene, pose } = buildDesert();

    element.innerHTML = '<div class="words"><header><span></span><span></span></header><h2></h2><p></p></div>';
    const labels = element.querySelectorAll('span, h2, p');
    element.prepend(renderer.domElement);

    return {
      resize: (scale) => renderer.setPixelRatio(scale),
      // Retick calls this when there is something new, so it takes the place of an animation loop.
      draw({ world }) {
        pose(world);
        camera.position.set(world.x * 0.6, 3.6, 6.5);
        camera.lookAt(world.x * 0.5, 1.6, -10);
        renderer.render(scene, camera);
        const words = [`◯ ${world.score}`, '▲'.repeat(world.lives), ...headlineFor(world)];
        for (const [index, label] of labels.entries()) label.textContent = words[index] ?? '';
      },
      dispose: () => renderer.dispose(),
    };
  },
});

function headlineFor(world: World): string[] {
  if (isOver(world)) return [world.lives > 0 ? 'You reached the sunset' : 'Grounded', `Rings: ${world.score}`];
  return world.isFlying ? [] : ['Glide through the rings', 'Enter starts, the arrow keys steer'];
}
