// Every way to ask what time it is.

import type { Clock } from './clock.ts';
import type { Door } from './door.ts';
import { globals, onCall, onGet, perObject } from './patch.ts';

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
  onGet(
    formats,
    'format',
    (_, get) =>
      (date: unknown = today()) =>
        get()(date),
  );
  onCall(formats, 'formatToParts', (_, call, [date = today()]) => call([date]));
  const { Temporal } = globals;
  onCall(Temporal?.Now, 'instant', () => Temporal.Instant.fromEpochMilliseconds(today()));
  onCall(
    Temporal?.Now,
    'zonedDateTimeISO plainDateTimeISO plainDateISO plainTimeISO timeZoneId',
    (_, call, __, name) => {
      door.leak(`Temporal.Now.${name}`);
      return call();
    },
  );

  Performance.prototype.now = () => clock.read();
  onGet('Performance', 'timeOrigin', () => epoch);
  onGet('Performance', 'timing', (_, get) =>
    Object.fromEntries(Object.keys(get().toJSON()).map((key) => [key, epoch])),
  );
  // Meters such as stats.js draw the heap's size, which no replay could repeat.
  onGet('Performance', 'memory', () => {});
  onCall('Performance', 'mark', (_, call, [name, options]) => call([name, { startTime: clock.now, ...options }]));
  onCall('Performance', 'measure', (_, call, [name, start = 0, end = clock.now]) => {
    if (typeof start !== 'object') return call([name, { start, end }]);
    return call([name, start?.duration === undefined ? { end, ...start } : start]);
  });
  onCall('Performance', 'getEntries getEntriesByType getEntriesByName', (_, call) =>
    call().filter(({ entryType }: PerformanceEntry) => entryType === 'mark' || entryType === 'measure'),
  );

  onGet(
    'Event',
    'timeStamp',
    perObject(() => clock.now),
  );
}
