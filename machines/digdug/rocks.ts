import { FIELD, PLAYER, ROCK } from './data.ts';
import { ahead, beginStep, dig, distance, finishStep, isOpen, placeOf } from './grid.ts';
import { award, crush } from './score.ts';
import { type Context, type Mover, type Rock, rockKey, type World } from './world.ts';

export function dropRocks(world: World, context: Context): void {
  const { machines, emit } = context;
  for (const rock of world.rocks) {
    const state = machines.value(rockKey(rock));
    if (state === 'falling') fall(world, context, rock);
    else if (state === 'resting' && isOpen(world, ahead(rock, 'down'))) {
      machines.send(rockKey(rock), 'UNDERMINE');
      emit({ type: 'rock_loosened', id: rock.id, x: rock.x, y: rock.y });
    }
  }
}

export function touches(a: Mover, b: Mover): boolean {
  return distance(placeOf(a), placeOf(b)) < PLAYER.touchCells;
}

function fall(world: World, context: Context, rock: Rock): void {
  const { machines, emit } = context;
  const { id } = rock;
  const arrived = finishStep(rock);
  for (const enemy of world.enemies) if (touches(rock, enemy)) crush(world, context, enemy, rock);
  if (!arrived) return;
  if (rock.y === FIELD.bottom) {
    award(world, context, 'rubble', rock, 0);
    machines.stop(rockKey(rock));
    world.rocks = world.rocks.filter((other) => other.id !== id);
    emit({ type: 'rock_broke', id });
  } else if (isOpen(world, ahead(rock, 'down'))) {
    dig(world.earth, rock);
    beginStep(rock, 'down', ROCK.stepTicks);
  } else {
    rock.chain = 0;
    machines.send(rockKey(rock), 'LAND');
    emit({ type: 'rock_landed', id });
  }
}
