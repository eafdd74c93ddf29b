import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { RetickError } from '../../../engine/base/index.ts';

const require = createRequire(import.meta.url);

/**
 * Version 13 carries its own binaries, so it needs no install script, which npm 12 would skip. It is also free of the
 * abort that version 12 has when it is compiled against Node 24.19. But it crashes on Node 20, so that takes version 12.
 */
function loadSqlite(): typeof Sqlite {
  try {
    if (Number.parseInt(process.versions.node, 10) >= 22) return require('better-sqlite3-13');
  } catch (error) {
    // It is optional, and npm leaves it out of an installation made under Node 20.
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
  }
  return require('better-sqlite3');
}

/** The one place that opens SQLite, whose native part is loaded on first use. */
export function openFile(file: string, options?: Sqlite.Options): Sqlite.Database {
  try {
    return new (loadSqlite())(file, options);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const isMissing = message.startsWith('Could not locate the bindings file');
    if (!isMissing && code !== 'ERR_DLOPEN_FAILED') throw error;
    const cause = isMissing ? 'its install script was skipped' : 'it was built for another version of Node or system';
    throw new RetickError(
      'bad_usage',
      `SQLite cannot be loaded, because ${cause}. In the project that installed Retick, run:
  npm pkg set allowScripts.better-sqlite3=true --json
  npm rebuild better-sqlite3
With pnpm, run: pnpm approve-builds`,
      { cause: error },
    );
  }
}
