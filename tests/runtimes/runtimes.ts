import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { findChromium, launchChromium } from '../support/chromium.ts';

export interface JsRuntime {
  name: string;
  /** Undefined if it is not installed. */
  program: string | undefined;
  cure: string;
  /** Runs a script that ends by calling `print` once, and gives what it printed. */
  run(scriptFile: string): Promise<string>;
}

function shell(name: string, program: string | undefined, cure: string): JsRuntime {
  const run = async (file: string) => (await promisify(execFile)(program!, [file], { maxBuffer: 2 ** 28 })).stdout;
  return { name, program, cure, run };
}

function findProgram(setting: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = process.env[setting]
    ? [process.env[setting]]
    : names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

async function runInChromium(file: string): Promise<string> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    return await page.evaluate(`new Promise((print) => {${await readFile(file, 'utf8')}})`);
  } finally {
    await browser.close();
  }
}

export function findRuntimes(): JsRuntime[] {
  const chromium = findChromium();
  return [
    shell('Node', process.execPath, ''),
    {
      name: 'Chromium',
      program: chromium && existsSync(chromium) ? chromium : undefined,
      cure: 'apt install chromium, or set RETICK_CHROMIUM',
      run: runInChromium,
    },
    shell(
      'JavaScriptCore',
      findProgram('RETICK_JSC', ['jsc']),
      'apt install libjavascriptcoregtk-4.0-bin, or set RETICK_JSC',
    ),
    shell(
      'SpiderMonkey',
      findProgram('RETICK_SPIDERMONKEY', ['js140', 'js128', 'js115', 'js102']),
      'apt install libmozjs-102-dev, or set RETICK_SPIDERMONKEY',
    ),
  ];
}
