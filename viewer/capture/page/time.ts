// Every way to ask what time it is.

import type { Clock } from './clock.ts';
import type { Door } from './door.ts';
import { type Loose, patchGetter, patchMethod, words } from './patch.ts';

export function patchTime(door: Door, clock: Clock, epoch: number): void {
  const today = (): number => epoch + clock.read();
  const Outer = Date;
  Outer.now = today;
  window.Date = new Proxy(Outer, {
    apply: () => new Outer(today()).toString(),
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [today()], subclass),
  });
  Outer.prototype.constructor = Date;
  const formats = Intl.DateTimeFormat.prototype;
  patchGetter(
    formats,
    'format',
    (get) =>
      (date: unknown = today()) =>
        get()(date),
  );
  patchMethod(formats, 'formatToParts', (call, [date = today()]) => call(date));
  const { Temporal } = window as Loose;
  patchMethod(Temporal?.Now, 'instant', () => Temporal.Instant.fromEpochMilliseconds(today()));
  for (const name of words('zonedDateTimeISO plainDateTimeISO plainDateISO plainTimeISO timeZoneId')) {
    patchMethod(Temporal?.Now, name, (call, args) => {
      door.leak(`Temporal.Now.${name}`);
      return call(...args);
    });
  }

  const { prototype } = Performance;
  prototype.now = () => clock.read();
  patchGetter(prototype, 'timeOrigin', () => epoch);
  patchGetter(prototype, 'timing', (get) => Object.fromEntries(Object.keys(get().toJSON()).map((key) => [key, epoch])));
  // Meters such as stats.js draw the heap's size, which no replay could repeat.
  patchGetter(prototype, 'memory', () => undefined);
  patchMethod(prototype, 'mark', (call, [name, options]) => call(name, { startTime: clock.now, ...options }));
  patchMethod(prototype, 'measure', (call, [name, start = 0, end = clock.now]) => {
    if (typeof start !== 'object') return call(name, { start, end });
    return call(name, start?.duration === undefined ? { end, ...start } : start);
  });
  for (const name of words('getEntries getEntriesByType getEntriesByName')) {
    patchMethod(prototype, name, (call, args) =>
      call(...args).filter(({ entryType }: PerformanceEntry) => entryType === 'mark' || entryType === 'measure'),
    );
  }

  const stamps = new WeakMap<Event, number>();
  patchGetter(Event.prototype, 'timeStamp', (_, event) => stamps.get(event) ?? stamps.set(event, clock.now).get(event));
}
