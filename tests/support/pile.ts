import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { scratchFolder } from './cli.ts';

export const PILE = join(PACKAGE_ROOT, 'tests/support/pile/game.ts');

/** On tick 42, it moves body 17 aside. */
export const NUDGED: [string, string] = [
  '  physics.step();',
  '  physics.step();\n  const body = physics.bodies.getAll()[17];\n  if (tick === 42) body.setTranslation({ x: 9, y: body.translation().y }, true);',
];

/** An edited copy of the Rapier game. Gives its rules' path. */
export function editedPile(...replacements: [string, string][]): string {
  const source = replacements.reduce(
    (text, [from, to]) => {
      if (!text.includes(from)) throw new Error(`The pile has no ${from}`);
      return text.replace(from, to);
    },
    readFileSync(PILE, 'utf8'),
  );
  const folder = scratchFolder({ 'game.ts': source, 'view.ts': readFileSync(join(PILE, '../view.ts')) });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, 'game.ts');
}
