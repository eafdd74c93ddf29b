import * as immer from 'immer';
import * as xstate from 'xstate';
import { findQuickMismatch } from '../base/quick-schema.ts';
import { acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan } from '../numbers/math.ts';
import { assembleGame } from './assemble-game.ts';
import type { HostModules } from './cartridge.ts';
import type * as core from './core.ts';
import { copy, createRandom, deepFreeze, fromWorld, worldAction } from './core.ts';

// Spelt out, because a bundler makes a whole module into an object with a getter for each name.
const math = Object.freeze({ acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan });
const CORE: typeof core = { copy, createRandom, deepFreeze, fromWorld, math, worldAction };

/** The host modules for a page that only plays and records. The definition was checked when its cartridge was built. */
export const PLAY_MODULES: HostModules = {
  retick: { ...CORE, defineGame: (definition: never) => assembleGame(definition, findQuickMismatch) },
  xstate,
  immer,
};
