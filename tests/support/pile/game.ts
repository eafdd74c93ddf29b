// Boxes and balls in a pit, on unpatched Rapier.
import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { defineGame } from 'retick';

const COLUMNS = 20;
const KICK = 6;

export function makePile(count: number): RAPIER.World {
  const physics = new RAPIER.World({ x: 0, y: -10 });
  physics.createCollider(RAPIER.ColliderDesc.cuboid(16, 1).setTranslation(0, -1));
  for (const x of [-15, 15]) physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 99).setTranslation(x, 99));
  for (let index = 0; index < count; index++) {
    const row = Math.floor(index / COLUMNS);
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation((index % COLUMNS) * 1.2 - 12 + row * 0.1, 1 + row * 1.2);
    const shape = index % 2 ? RAPIER.ColliderDesc.ball(0.5) : RAPIER.ColliderDesc.cuboid(0.5, 0.5);
    physics.createCollider(shape.setRestitution(0.2), physics.createRigidBody(body));
  }
  return physics;
}

/** A kick every few ticks keeps the pile awake. */
export function stepPile(physics: RAPIER.World, tick: number, isKicking: boolean): void {
  if (isKicking || tick % 10 === 0) {
    const bodies = physics.bodies.getAll();
    bodies[(tick * 7) % bodies.length]!.applyImpulse({ x: (tick % 3) - 1, y: KICK }, true);
  }
  physics.step();
}

export default defineGame({
  id: 'pile',
  version: 1,
  input: { buttons: ['up'], bindings: [{ keys: { up: ['ArrowUp'] } }] },
  setup: { type: 'object', properties: { bodies: { type: 'integer', default: 20 } } },
  resources: {
    physics: {
      prepare: () => RAPIER.init(),
      create: ({ setup }) => makePile(setup.bodies as number),
      save: (physics) => physics.takeSnapshot(),
      load: (bytes) => RAPIER.World.restoreSnapshot(bytes),
      dispose: (physics) => physics.free(),
      inspect: (physics) => ({ bodies: physics.bodies.getAll().map((body) => body.translation()) }),
    },
  },
  init: ({ resources }) => ({ bodies: resources.physics.bodies.len(), kicks: 0 }),
  tick(world, { tick, pressed, resources, emit }) {
    if (pressed[0].up) emit({ type: 'kicked', kicks: ++world.kicks });
    stepPile(resources.physics, tick, pressed[0].up);
  },
  outcome: (world) => ({ score: world.kicks, over: false }),
});
