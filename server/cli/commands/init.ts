import { resolve } from 'node:path';
import type { Command } from 'commander';
import { listChoices } from '../../../engine/base/index.ts';
import { commandLine, indent, shellWord } from '../../base/text.ts';
import { TEMPLATES, writeProject } from '../common/new-project.ts';
import { jsonOption } from '../common/options.ts';
import { note, printResult } from '../common/output.ts';

export default function define(command: Command): void {
  command
    .argument('[dir]', 'the folder to write it in; its name becomes the id', '.')
    .option('--template <name>', `the game to start from: ${listChoices(Object.keys(TEMPLATES))}`, 'canvas')
    .addOption(jsonOption())
    .action(run);
}

async function run(dir: string, { template }: { template: string }): Promise<void> {
  const { game, files, golden, isComplete, unlisted, namesRetick } = await writeProject(dir, template);
  const isNewPackage = files.includes('package.json');
  if (isNewPackage && !namesRetick)
    note('Install Retick in the new project as you installed it here; its types and vitest need it there.');
  const install = unlisted.length > 0 ? `npm install --save-exact ${unlisted.join(' ')}` : 'npm install';
  const steps = [
    ...(resolve(dir) === resolve() ? [] : [`cd ${shellWord(dir)}`]),
    ...(isNewPackage || unlisted.length > 0 || !isComplete ? [install] : []),
    ...(isComplete ? [] : [commandLine(['init', '--template', template])]),
    commandLine(['serve', '--game', '.']),
    ...(template === 'versus' ? [commandLine(['match', '.'])] : []),
    commandLine(['golden', 'test']),
  ];
  const rest = isComplete ? '' : " Once its packages are installed, init adds the view to the golden's cartridge.";
  const headline = golden
    ? `Wrote the game ${game}, and its first golden, ${golden}.${rest} Next:`
    : `Wrote the game ${game}. Once its packages are installed, init writes its first golden. Next:`;
  printResult({ dir, game, files, golden }, [headline, ...indent(steps)].join('\n'));
}
