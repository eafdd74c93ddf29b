// npm run runtimes [-- DIR]: every golden must give its checkpoints on Node, Chromium, JavaScriptCore and SpiderMonkey.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { messageOf } from '../../engine/base/errors.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { count } from '../../server/base/text.ts';
import { BUNDLE_PREFIX, type Cartridge } from '../../server/cartridges/cartridge.ts';
import { SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { TEMPLATES, writeProject } from '../../server/cli/common/new-project.ts';
import { EXIT, exitWith, print, reportFailure } from '../../server/cli/common/output.ts';
import {
  frozenCartridgeOf,
  fullName,
  type Golden,
  readGolden,
  selectGoldens,
} from '../../server/tools/goldens/folder.ts';
import type { Probed } from './probe.ts';
import { findRuntimes, type JsRuntime } from './runtimes.ts';

interface Group {
  cartridge: Cartridge;
  goldens: Golden[];
}

async function readGroups(dir: string): Promise<Group[]> {
  const groups = new Map<string, Group>();
  for (const place of selectGoldens(dir, undefined)) {
    const golden = await readGolden(place);
    const cartridge = await frozenCartridgeOf(golden);
    if (!cartridge) throw new Error(`The cartridge of ${fullName(golden)} is missing.`);
    groups.set(cartridge.hash, { cartridge, goldens: [...(groups.get(cartridge.hash)?.goldens ?? []), golden] });
  }
  return [...groups.values()];
}

async function makeScript(groups: Group[]): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(PACKAGE_ROOT, 'tests/runtimes/probe.ts')],
    bundle: true,
    globalName: 'retick',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
    write: false,
  });
  const jobs = groups.map(({ cartridge, goldens }) => {
    const replays = JSON.stringify(goldens.map(({ replay }) => ({ ...replay, checkpoints: [] })));
    return `{ bundle: ${cartridge.rules.slice(BUNDLE_PREFIX.length)}\n, replays: ${replays} }`;
  });
  return `${outputFiles[0]!.text}
retick.probe([${jobs.join(',')}]).then(JSON.stringify, String).then(typeof print === 'function' ? print : console.log);`;
}

async function findFaults(runtime: JsRuntime, scriptFile: string, goldens: Golden[]): Promise<string[]> {
  if (!runtime.program) return [`is missing: ${runtime.cure}`];
  try {
    const answer = (await runtime.run(scriptFile)).trim().split('\n').at(-1)!;
    if (!answer.startsWith('[')) return [`did not run: ${answer}`];
    const results: Probed[] = JSON.parse(answer);
    return goldens.flatMap((golden, index) => {
      const { checkpoints, error } = results[index]!;
      const { replay } = golden;
      const first = replay.checkpoints.findIndex((hash, at) => hash !== checkpoints[at]);
      if (error) return [`${fullName(golden)}: ${error}`];
      return first < 0
        ? []
        : [`${fullName(golden)} differs at the checkpoint of tick ${Math.min(replay.ticks, first * replay.tickRate)}`];
    });
  } catch (error) {
    return [`did not run: ${messageOf(error)} ${(error as { stdout?: string }).stdout ?? ''}`];
  }
}

const RELEASED_GOLDENS = ['rules-1', 'engine-2'].map((name) => join(PACKAGE_ROOT, 'tests/fixtures/released', name));

/** Runs init for each template, and gives the folders of their first goldens. */
async function writeTemplates(folder: string): Promise<string[]> {
  const dirs: string[] = [];
  for (const name of Object.keys(TEMPLATES)) {
    const { golden } = await writeProject(join(folder, name), name);
    if (!golden) throw new Error(`The ${name} template has no golden, since a package is missing. Run npm install.`);
    print(`Wrote the first golden of the ${name} template.`);
    dirs.push(join(folder, name, 'replays'));
  }
  return dirs;
}

async function main(dir: string | undefined): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'retick-runtimes-'));
  try {
    const dirs = dir === undefined ? [SHIPPED_REPLAYS, ...RELEASED_GOLDENS, ...(await writeTemplates(folder))] : [dir];
    const groups = (await Promise.all(dirs.map(readGroups))).flat();
    const goldens = groups.flatMap((group) => group.goldens);
    const checkpoints = goldens.reduce((sum, { replay }) => sum + replay.checkpoints.length, 0);
    const scriptFile = join(folder, 'probe.cjs');
    await writeFile(scriptFile, await makeScript(groups));
    const started = findRuntimes().map((runtime) => ({ runtime, finding: findFaults(runtime, scriptFile, goldens) }));
    for (const { runtime, finding } of started) {
      const faults = await finding;
      for (const fault of faults) print(`FAIL ${runtime.name} ${fault}`);
      if (faults.length > 0) exitWith(EXIT.found);
      else print(`ok   ${runtime.name}: ${count(goldens.length, 'golden')}, ${count(checkpoints, 'checkpoint')}`);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

await main(process.argv[2]).catch(reportFailure);
