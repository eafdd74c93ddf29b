import { createRandom } from '../../../engine/numbers/index.ts';
import { locateError } from '../../cartridges/places.ts';
import type { Finding } from './finding.ts';
import { APPROXIMATED_MATH, hazardOf } from './finding.ts';

// Capturing a stack trace is slow, and reading the code finds the remaining places.
const MAX_TRACED_CALLS = 200;

type Owner = Record<string, (...args: never[]) => unknown>;

/**
 * Replaces the globals that rules must not use, and reports each call, even an indirect one. After `rewind` the
 * replacements return the same values again. Otherwise one `Math.random` call would fail every other check too.
 */
export class Traps {
  /** How far the clocks move with each call. */
  clockStep = 1;
  private calls = 0;
  private readonly undo: (() => void)[] = [];
  private readonly report: (finding: Finding) => void;

  constructor(report: (finding: Finding) => void) {
    this.report = report;
    this.set(Math, 'Math', 'random', () => createRandom(this.calls++).float());
    this.set(Date, 'Date', 'now', () => this.readClock());
    this.set(performance, 'performance', 'now', () => this.readClock());
    for (const name of APPROXIMATED_MATH) this.set(Math, 'Math', name, (Math as unknown as Owner)[name]!);
    const RealDate = Date;
    const trace = this.tracer('new Date()');
    globalThis.Date = new Proxy(RealDate, {
      construct: (target, args, newTarget) => {
        if (args.length === 0) trace();
        return Reflect.construct(target, args.length > 0 ? args : [this.readClock()], newTarget);
      },
    });
    this.undo.push(() => {
      globalThis.Date = RealDate;
    });
  }

  rewind(tick: number): void {
    this.calls = tick * 1000;
  }

  remove(): void {
    for (const undo of this.undo) undo();
  }

  private readClock(): number {
    return this.calls++ * this.clockStep;
  }

  private set(owner: object, ownerName: string, name: string, standIn: Owner[string]): void {
    const original = (owner as Owner)[name]!;
    const trace = this.tracer(`${ownerName}.${name}`);
    (owner as Owner)[name] = (...args) => {
      trace();
      return standIn(...args);
    };
    this.undo.push(() => Object.assign(owner, { [name]: original }));
  }

  private tracer(name: string): () => void {
    let traced = 0;
    return () => {
      if (traced++ >= MAX_TRACED_CALLS) return;
      const place = locateError(new Error());
      if (place) this.report({ ...hazardOf(name)!, place });
    };
  }
}
