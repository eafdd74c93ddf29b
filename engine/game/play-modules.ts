import * as immer from 'immer';
import * as xstate from 'xstate';
import { findQuickMismatch } from '../base/quick-schema.ts';
import { assembleGame } from './assemble-game.ts';
import type { HostModules } from './cartridge.ts';
import * as core from './core.ts';

/** The host modules for a page that only plays and records. The definition was checked when its cartridge was built. */
export const PLAY_MODULES: HostModules = {
  retick: { ...core, defineGame: (definition: never) => assembleGame(definition, findQuickMismatch) },
  xstate,
  immer,
};
