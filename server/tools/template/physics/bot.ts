import type { Bot } from 'retick';
import type { Resources } from './physics.ts';
import type { Charts } from './scene.ts';
import type { World } from './world.ts';

const FALL_SECONDS = 0.45;

/** Flies over the town, and lets go when the house would land well. It only presses buttons, as a player does. */
export const skilled: Bot<World, Charts, Resources> =
  () =>
  ({ balloon, houses }, { machines, resources }) => {
    if (machines.matches('scene', 'title')) return { confirm: true };
    if (!machines.matches('scene', 'playing.aiming')) return {};
    const xOf = ({ id }: { id: number }): number => resources.physics.getRigidBody(id).translation().x;
    const [load, below] = [houses.at(-1)!, houses.at(-2)];
    const target = below ? xOf(below) / 2 : 0;
    const offset = target - xOf(balloon) - balloon.speed / 2;
    const speed = resources.physics.getRigidBody(load.id).linvel().x;
    const miss = xOf(load) + speed * FALL_SECONDS - target;
    return { left: offset < -0.1, right: offset > 0.1, drop: Math.abs(speed) < 1.2 && Math.abs(miss) < 0.15 };
  };
