import * as immer from 'immer';
import { type HostModules, USUAL_MODULES } from './cartridge.ts';

/** All that a cartridge may import without bundling it. */
export const HOST_MODULES: HostModules = { ...USUAL_MODULES, immer };
