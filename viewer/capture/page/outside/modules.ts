// import(). A script cannot patch it, so Retick marks each call in the code that it serves or builds.

import type { Door } from '../door.ts';
import { isOwn } from '../files.ts';
import { globals } from '../patch.ts';

type Import = (...args: unknown[]) => Promise<unknown>;

const { observe } = PerformanceObserver.prototype;

export function patchModules(door: Door): void {
  let isMarked = false;
  // A module runs whenever it has come. So the page stands still meanwhile, and that is always the same place.
  globals.__retickImport =
    (load: Import): Import =>
    (...args) =>
      new Promise((resolve) => {
        isMarked = true;
        door.standStill(() => {
          const loading = load(...args);
          resolve(loading);
          return loading;
        });
      });

  // The modules that a page needs from the start have all come before its first frame.
  const observer = new PerformanceObserver((list) => {
    for (const { initiatorType, name } of list.getEntries() as PerformanceResourceTiming[]) {
      const isLate = door.tick > 1 && initiatorType === 'script' && isOwn(name) && !name.endsWith('/capture-send.js');
      if (isLate && !isMarked) door.leak('import(): add the recorder with "retick build", which marks each call');
    }
  });

  observe.call(observer, { type: 'resource' });
}
