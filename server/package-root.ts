import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The folder of this installation's package.json, from the source and from dist alike. */
export const PACKAGE_ROOT: string = dirname(createRequire(import.meta.url).resolve('retick/package.json'));
