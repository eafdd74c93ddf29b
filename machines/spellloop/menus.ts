import { openMenu, runMenu } from 'retick/kit';
import { MODES, type ModeName } from './data/modes.ts';
import { FIRST_SPELLS, type SpellName } from './data/spells.ts';
import { skipTo } from './director/run.ts';
import { report } from './signals.ts';
import { learn } from './upgrades.ts';
import type { Choice, Context, World } from './world.ts';

/** Up and down mark a mode, and left and right a first spell. So one press of `confirm` starts the default run. */
export function runTitle(world: World, context: Context): void {
  const { up = false, down = false, left, right, confirm = false } = context.pressed[0];
  const choice = runMenu(world.menu, { up, down, confirm });
  if (choice) take(world, context, choice);
  else {
    const first = world.player.spells[0]!;
    const place = FIRST_SPELLS.indexOf(first.name) + (right ? 1 : 0) - (left ? 1 : 0);
    first.name = FIRST_SPELLS.at(place % FIRST_SPELLS.length)!;
  }
}

/** One tick of a level-up or a victory. */
export function runChoices(world: World, context: Context): void {
  const choice = runMenu(world.menu, context.pressed[0], world.autoplayMenus);
  if (choice) take(world, context, choice);
}

function take(world: World, context: Context, choice: Choice): void {
  world.menu = openMenu([]);
  if ('mode' in choice) begin(world, context, choice.mode);
  else if ('goesOn' in choice) context.machines.send('scene', choice.goesOn ? 'CHOOSE' : 'END');
  else {
    learn(world, context, choice);
    context.machines.send('scene', 'CHOOSE');
  }
}

function begin(world: World, context: Context, mode: ModeName): void {
  if (mode !== world.mode) {
    // The world and the director were set up for the other mode.
    world.mode = mode;
    world.player.spells[0]!.level = MODES[mode].firstSpellLevel;
    world.notices = [];
    skipTo(world, context, 0);
  }
  report(world, context, 'run_started', { mode, spell: world.player.spells[0]!.name });
  context.machines.send('scene', 'START');
}

/** What a tap or a click does. */
export const moves = {
  choose: {
    description: 'Takes a choice of the open menu, or ends a pause.',
    args: [{ title: 'index', type: 'integer', minimum: 0, maximum: 3 }],
    run(world: World, context: Context, index: number): void {
      const choice = world.menu.choices[index];
      if (choice) take(world, context, choice);
      else if (context.machines.matches('scene', 'paused')) context.machines.send('scene', 'RESUME');
    },
  },
  first_spell: {
    description: 'Marks the first spell on the title screen.',
    args: [{ title: 'spell', enum: [...FIRST_SPELLS] }],
    run(world: World, { machines }: Context, spell: SpellName): void {
      if (machines.matches('scene', 'title')) world.player.spells[0]!.name = spell;
    },
  },
} as const;
