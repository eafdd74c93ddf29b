import RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { math, type TickContext } from 'retick';
import { clamp } from 'retick/kit';
import type { Resources } from './physics.ts';
import type { Charts } from './scene.ts';
import { HOUSE_HEIGHT, LIVES, ROCK, ROPE, type World } from './world.ts';

const CLEARANCE = ROPE + 2.2;
const MAX_BALLOON_X = 6;
const THRUST = 0.14;
const DRAG = 0.96;
/** For each metre of height. */
const WIND = 0.04;
const SWING_DAMPING = 1.2;
const MAX_RESTING_SPEED = 0.15;

export type Context = TickContext<'left' | 'right' | 'drop' | 'confirm', never, Charts, Resources>;

export function newWorld({ resources: { physics } }: Pick<Context, 'resources'>): World {
  const top = ROCK.height;
  const { handle } = physics.createRigidBody(
    RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(-4, top + CLEARANCE),
  );
  return {
    balloon: { id: handle, speed: 0 },
    houses: [],
    built: 0,
    top,
    lift: top,
    splash: null,
    lives: LIVES,
    score: 0,
  };
}

export function hangHouse(world: World, { random, resources: { physics } }: Context): void {
  const balloon = physics.getRigidBody(world.balloon.id);
  const { x, y } = balloon.translation();
  // Draw from `random`, never from Math.random: the seed in the replay decides every draw.
  const width = random.int(9, 15) / 5 - world.built / 30;
  const body = physics.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(x, y - ROPE)
      .setLinearDamping(SWING_DAMPING),
  );
  physics.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, HOUSE_HEIGHT / 2).setFriction(1), body);
  physics.createImpulseJoint(RAPIER.JointData.revolute({ x: 0, y: 0 }, { x: 0, y: ROPE }), balloon, body, true);
  world.houses.push({ id: body.handle, width, number: ++world.built, landed: false });
}

export function cutRope(world: World, { emit, resources: { physics } }: Context): void {
  for (const rope of physics.impulseJoints.getAll()) {
    rope.body2().setLinearDamping(0);
    physics.removeImpulseJoint(rope, true);
  }
  emit({ type: 'house_dropped', number: world.built });
}

export function flyBalloon(world: World, { inputs: [input], machines, resources, tick }: Context): void {
  const body = resources.physics.getRigidBody(world.balloon.id);
  const { x } = body.translation();
  // Without a house it flies off to fetch one, from each side in turn.
  const steering = machines.matches('scene', 'playing.aiming')
    ? Number(input.right) - Number(input.left)
    : clamp((world.built % 2 === 0 ? -4 : 4) - x - world.balloon.speed / 2, -2, 2);
  const wind = math.sin(tick / 70) * world.top * WIND;
  world.balloon.speed = (world.balloon.speed + steering * THRUST) * DRAG;
  world.lift += (world.top - world.lift) / 20;
  body.setNextKinematicTranslation({
    x: clamp(x + (world.balloon.speed + wind) / 60, -MAX_BALLOON_X, MAX_BALLOON_X),
    y: world.lift + CLEARANCE,
  });
}

export function watchHouses(world: World, { emit, machines, resources: { physics }, tick }: Context): void {
  let isStill = true;
  for (const house of [...world.houses]) {
    const body = physics.getRigidBody(house.id);
    const { x, y } = body.linvel();
    if (!house.landed || math.hypot(x, y) > MAX_RESTING_SPEED) isStill = false;
    if (!house.landed) physics.contactPairsWith(body.collider(0), () => (house.landed = true));
    if (body.translation().y > -HOUSE_HEIGHT / 2) continue;
    world.splash = { x: body.translation().x, tick };
    physics.removeRigidBody(body);
    world.houses = world.houses.filter(({ id }) => id !== house.id);
    world.lives = Math.max(0, world.lives - 1);
    emit({ type: 'house_sank', lives: world.lives });
    if (world.lives === 0) machines.send('scene', 'DROP');
  }
  if (isStill) machines.send('scene', 'STILL');
}

/** The newest house scores the height of its roof, unless it is in the sea. */
export function scoreHouse(world: World, { emit, resources: { physics } }: Context): void {
  const roofs = world.houses.map(({ id }) => physics.getRigidBody(id).translation().y + HOUSE_HEIGHT / 2);
  world.top = Math.max(ROCK.height, ...roofs);
  if (world.houses.at(-1)?.number !== world.built) return;
  const points = Math.max(0, Math.round(roofs.at(-1)!));
  world.score += points;
  emit({ type: 'house_built', points });
}
