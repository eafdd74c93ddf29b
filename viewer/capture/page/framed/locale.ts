// Puts a replay in its recording's locale and time zone.

import type { Capture } from '../../header.ts';
import { type Loose, onCall, words } from '../patch.ts';

const Outer = Date;
const { DateTimeFormat } = Intl;
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export function imitateLocale({ locale, timeZone }: Capture): void {
  const here = DateTimeFormat().resolvedOptions();
  if (here.locale === locale && here.timeZone === timeZone) return;
  // A name that this browser does not know must not stop the replay.
  try {
    DateTimeFormat(locale, { timeZone });
  } catch {
    return;
  }
  if (here.timeZone !== timeZone) imitateZone(locale, timeZone);
  const usual = ([locales, options]: Loose[], isDate: boolean): unknown[] => [
    [...(locales === undefined ? [] : [locales].flat()), locale],
    isDate ? { ...options, timeZone: options?.timeZone ?? timeZone } : options,
  ];
  for (const name of words(
    'DateTimeFormat NumberFormat Collator PluralRules RelativeTimeFormat ListFormat DisplayNames Segmenter',
  )) {
    const Kind = (Intl as Loose)[name];
    const make = (args: unknown[], subclass = Kind): object =>
      Reflect.construct(Kind, usual(args, Kind === DateTimeFormat), subclass);
    if (Kind) {
      (Intl as Loose)[name] = new Proxy(Kind, {
        apply: (_, __, args) => make(args),
        construct: (_, args, subclass) => make(args, subclass),
      });
    }
  }
  onCall('Date', 'toLocaleString toLocaleDateString toLocaleTimeString', (_, call, args) => call(usual(args, true)));
  onCall('Number BigInt', 'toLocaleString', (_, call, args) => call(usual(args, false)));
  onCall('String', 'localeCompare', (_, call, [other, ...args]) => call([other, ...usual(args, false)]));
  onCall('String', 'toLocaleUpperCase toLocaleLowerCase', (_, call, [locales = locale]) => call([locales]));
}

/** A local time is handled as the UTC time whose clock reads the same. */
function imitateZone(locale: string, timeZone: string): void {
  const prototype: Loose = Outer.prototype;
  const { getTimezoneOffset, toUTCString } = Outer.prototype;
  const { parse } = Outer;
  const nameFormat = (language: string, timeZoneName: 'longOffset' | 'long'): ((time: number) => string) => {
    const format = DateTimeFormat(language, { timeZone, timeZoneName });
    return (time) => format.formatToParts(time).find(({ type }) => type === 'timeZoneName')!.value;
  };
  const offsetName = nameFormat('en-US', 'longOffset');
  const zoneName = nameFormat(locale, 'long');
  let cached = { minute: NaN, offsetMs: NaN };
  const offsetMs = (time: number): number => {
    const minute = Math.floor(time / MINUTE_MS);
    if (Number.isNaN(new Outer(time).getTime())) return NaN;
    if (minute !== cached.minute) {
      const [, sign, hours = 0, minutes = 0] = /([+−-])(\d+):(\d+)/.exec(offsetName(time)) ?? [];
      cached = { minute, offsetMs: (sign && sign !== '+' ? -1 : 1) * (+hours * 60 + +minutes) * MINUTE_MS };
    }
    return cached.offsetMs;
  };
  const toLocal = (date: Date): Loose => new Outer(+date + offsetMs(+date));
  // Where the clocks change, the language takes the offset from before the change.
  const fromLocal = (local: number): number => {
    const offsets = [offsetMs(local - DAY_MS), offsetMs(local + DAY_MS)];
    return local - (offsets.find((offset) => offsetMs(local - offset) === offset) ?? offsets[0]!);
  };

  for (const part of words('FullYear Month Date Day Hours Minutes Seconds Milliseconds')) {
    onCall(prototype, `get${part}`, (date) => toLocal(date)[`getUTC${part}`]());
    onCall(prototype, `set${part}`, (date, _, args) =>
      date.setTime(fromLocal(toLocal(date)[`setUTC${part}`](...args))),
    );
  }
  onCall(prototype, 'getYear', (date) => date.getFullYear() - 1900);
  onCall(prototype, 'getTimezoneOffset', (date) => 0 - offsetMs(+date) / MINUTE_MS);
  const textsOf = (date: Date): string[] => {
    const [weekday, day, month, year, time] = toUTCString.call(toLocal(date)).split(/,? /);
    const offset = offsetName(+date).replace(':', '').replace(/^GMT$/, 'GMT+0000');
    return [`${weekday} ${month} ${day} ${year}`, `${time} ${offset} (${zoneName(+date)})`];
  };
  const texts = { toDateString: [0, 1], toTimeString: [1], toString: [0] };
  for (const [name, range] of Object.entries(texts)) {
    onCall(prototype, name, (date, call) =>
      Number.isNaN(+date)
        ? call()
        : textsOf(date)
            .slice(...range)
            .join(' '),
    );
  }

  const hasZone = /^[+-]?\d{4,6}(-\d\d){0,2}$|\dZ|\b(GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d/i;
  Outer.parse = (text) => {
    const time = parse(text);
    return hasZone.test(text) ? time : fromLocal(time - getTimezoneOffset.call(new Outer(time)) * MINUTE_MS);
  };
  window.Date = new Proxy(Date, {
    construct(target, args, subclass) {
      if (args.length > 1) return Reflect.construct(target, [fromLocal(Outer.UTC(...(args as [number])))], subclass);
      return Reflect.construct(target, typeof args[0] === 'string' ? [Outer.parse(args[0])] : args, subclass);
    },
  });
  prototype.constructor = Date;
}
