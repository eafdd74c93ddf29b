// What the page measures. Fonts, scroll bars and graphics cards differ between machines, so the answers are logged.

import type { Door } from '../door.ts';
import { define, type Loose, onCall, onGet, onNew, perObject, words } from '../patch.ts';
import { updateStyles } from '../real.ts';
import { fieldsOf } from './data.ts';

/** After this many changes, something that the game moves about is measured afresh, or the log would grow each frame. */
const MAX_LOGGED_MOVES = 3;
const MOVED = 'svg,[style*=left],[style*=top],[style*=bottom],[style*=trans]';
const MEASURED_STYLE = /^(width|height|left|top|right|bottom|(inline|block)-?size|transform|line-?height|margin|font)/i;
const METRICS = words(
  'width actualBoundingBoxLeft actualBoundingBoxRight actualBoundingBoxAscent actualBoundingBoxDescent ' +
    'fontBoundingBoxAscent fontBoundingBoxDescent',
);
const encoder = new TextEncoder();
const styleOf = getComputedStyle.bind(window);

export type Measure = (element: Element, name: string, real: () => Loose) => Loose;

export function checksum(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum = (Math.imul(sum, 31) + values[index]!) | 0;
  return sum;
}

/** Whether this measure comes from the game's own numbers, and not from the flow of text, scrolling or hovering. */
function isPlaced(element: Element, name: string): boolean {
  if (name.startsWith('scroll') || (/width|height/i.test(name) && element.textContent?.trim())) return false;
  const isAnimated = (each: Element | null): unknown => each && styleOf(each).animationName !== 'none';
  const { position, transform } = styleOf(element);
  const isMoved = element.closest(MOVED) || isAnimated(element) || isAnimated(element.parentElement);
  return !!isMoved && (position !== 'static' || transform !== 'none' || element instanceof SVGElement);
}

export function patchLayout(door: Door): Measure {
  // Counted for each kind, so that measuring something from the console does not renumber the rest.
  const counts: Record<string, number> = {};
  const measuresOf = perObject(({ id, localName }: Element): Loose => {
    const kind = `${localName}#${id}`;
    counts[kind] = (counts[kind] ?? 0) + 1;
    return { key: kind + counts[kind] };
  });
  const measure: Measure = (element, name, real) => updateStyles(() => answer(element, name, real));
  const answer: Measure = (element, name, real) => {
    const measures = measuresOf(element);
    measures[name] ??= {};
    const known = measures[name];
    const view = [innerWidth, innerHeight, scrollX, scrollY].join();
    if (known.view !== view) Object.assign(known, { view, moves: 0, shift: undefined });
    if (known.shift !== undefined) return known.shift ? real() + known.shift : real();
    const value = door.read(`${measures.key}.${name}`, real);
    // Whatever stands before it in the page may be larger here, which shifts it by the same amount from now on.
    if (value !== known.value && ++known.moves > MAX_LOGGED_MOVES && isPlaced(element, name))
      known.shift = value - real() || 0;
    known.value = value;
    return value;
  };

  const sides = 'Width Height Left Top';
  const names = words('offset client scroll').map((kind) => sides.replace(/\b(?=\w)/g, kind));
  onGet('Element HTMLElement', names.join(' '), (element, real, _, name) => measure(element, name, real));
  onCall('Element SVGGraphicsElement', 'getBoundingClientRect getBBox', (element, real, _, name) => {
    const box = real();
    const side = (each: string): number => measure(element, (name === 'getBBox' ? 'b' : '') + each, () => box[each]);
    return updateStyles(() => new DOMRect(...words('x y width height').map(side)));
  });
  onCall(window, 'getComputedStyle', (_, real, [element, pseudo]) => {
    const style = real();
    const value = (name: string, read: () => unknown): unknown =>
      MEASURED_STYLE.test(name) ? measure(element, `${pseudo ?? ''}:${name}`, read) : read();
    return new Proxy(style, {
      get(_target, name: string) {
        if (name === 'getPropertyValue') return (asked: string) => value(asked, () => style.getPropertyValue(asked));
        return typeof style[name] === 'function' ? style[name].bind(style) : value(String(name), () => style[name]);
      },
    });
  });

  onCall('CanvasRenderingContext2D OffscreenCanvasRenderingContext2D', 'measureText', (context, real, [given]) => {
    const settings = context.font + context.textAlign + context.textBaseline;
    const metricsOf = (text: string): number[] =>
      door.read(checksum(encoder.encode(settings + text)).toString(36), () => {
        // Reading this setting carries out any drawing calls that have been put off, and so sets the font.
        if (!door.isShown) Reflect.get(context, 'direction');
        const metrics = real([text]);
        return METRICS.map((name) => Math.round(metrics[name] * 64) || 0);
      });
    // A score is measured as so many zeros and then corrected, so that each new score costs the log nothing.
    let wider = 0;
    const shape = String(given).replace(/[1-9]/g, (digit) => {
      wider += metricsOf(digit)[0]! - metricsOf('0')[0]!;
      return '0';
    });
    const metrics = metricsOf(shape).map((value, index) => [
      METRICS[index],
      (value + (index === 0 || index === 2 ? wider : 0)) / 64,
    ]);
    return Object.fromEntries(metrics);
  });

  onNew('ResizeObserver IntersectionObserver', ([callback, options], real, name) => {
    const targets: Element[] = [];
    const watched = new Set<Element>();
    const arrival = door.expect<Loose[]>(name, (entries) => {
      const due = entries
        .map((entry) => ({ ...entry, target: targets[entry.target], time: door.now }))
        .filter(({ target }) => watched.has(target));
      if (due.length) callback.call(observer, due, observer);
    });
    const log = (entries: Loose[]): unknown =>
      door.isLive &&
      arrival.received(
        entries.map((entry) => ({ ...fieldsOf(entry), target: targets.indexOf(entry.target), time: 0 })),
      );
    const observer = real([log, options]);
    onCall(
      define(observer, { observe: observer.observe, unobserve: observer.unobserve, disconnect: observer.disconnect }),
      'observe unobserve disconnect',
      (_, call, [target], method) => {
        call();
        if (method === 'disconnect') watched.clear();
        else if (method === 'unobserve') watched.delete(target);
        else if (watched.add(target) && !targets.includes(target)) targets.push(target);
      },
    );
    return observer;
  });
  // These tell only of real time.
  onCall('PerformanceObserver', 'observe', () => {});
  return measure;
}
