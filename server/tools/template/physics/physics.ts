import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { ROCK } from './world.ts';

/** A resource: state that a library owns. With these functions Retick can hash it, seek in it and show it. */
export const physics = {
  prepare: () => RAPIER.init(),
  create() {
    const physics = new RAPIER.World({ x: 0, y: -14 });
    physics.createCollider(RAPIER.ColliderDesc.cuboid(ROCK.width / 2, ROCK.height).setFriction(1));
    return physics;
  },
  save: (physics: RAPIER.World) => physics.takeSnapshot(),
  load: (bytes: Uint8Array) => RAPIER.World.restoreSnapshot(bytes),
  dispose: (physics: RAPIER.World) => physics.free(),
  // All that the view, the inspector and a diff see of it.
  inspect: (physics: RAPIER.World) => ({
    gravity: physics.gravity.y,
    bodies: physics.bodies.getAll().map((body) => {
      const { x, y } = body.translation();
      return { id: body.handle, x, y, angle: body.rotation() };
    }),
  }),
};

/** What the rules and the bot get. */
export type Resources = { physics: RAPIER.World };
/** What the view gets. */
export type Inspected = { physics: ReturnType<typeof physics.inspect> };
