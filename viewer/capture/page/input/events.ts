// Turns a real event into data, and the data into the copy that the game gets, live and in a replay alike.

import type { Point } from '../../entries.ts';
import { MAX_COORDINATE } from '../../header.ts';
import { define, globals, type Loose, words } from '../patch.ts';
import { find, type Path, pathOf } from './targets.ts';
import { buildTransfer, describeTransfer } from './transfers.ts';

/** Whatever is zero, false or empty is left out. */
export interface EventData {
  readonly type: string;
  /** Its class, less the word Event. */
  readonly is: string;
  readonly on: Path | null;
  readonly [field: string]: Loose;
}

const FIELDS = words(
  'bubbles cancelable composed key code keyCode charCode which location repeat shiftKey ctrlKey altKey metaKey ' +
    'button buttons detail pointerId pointerType isPrimary deltaX deltaY deltaMode wheelDelta wheelDeltaX wheelDeltaY ' +
    'axis inputType data oldState newState oldURL newURL alpha beta gamma',
);
const RELATED = words('relatedTarget submitter');
const TOUCH_LISTS = words('touches targetTouches changedTouches');

const whole = (value: number): number => Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, Math.round(value))) || 0;
const pointOf = (x: number, y: number): Point => [whole(x), whole(y)];

/** The pointer's last place, by kind of event. */
const lastPlaces = new Map<string, Point>();

export function describe(event: Loose, target: Loose, isLocked: boolean): [EventData, ...Point[]] {
  const data: Loose = {
    type: event.type,
    // Nobody can make Firefox's MouseScrollEvent.
    is: event.constructor.name.replace(/(Scroll)?Event$/, ''),
    on: pathOf(target),
    ...describeTransfer(event),
  };
  if (event.type === 'popstate') data.state = JSON.parse(JSON.stringify(event.state));
  const points: Point[] = [];
  for (const name of FIELDS) if (event[name] && typeof event[name] !== 'object') data[name] = event[name];
  for (const name of RELATED) if (event[name]) data[name] = pathOf(event[name]);
  const place = event.changedTouches?.[0] ?? event;
  const offset = (name: string, x: number, y: number): void => {
    const point = pointOf(x, y);
    if (point[0] || point[1]) data[name] = point;
  };
  if (place.clientX !== undefined) offset('scroll', place.pageX - place.clientX, place.pageY - place.clientY);
  if (event.changedTouches) {
    const touches = new Map<number, Touch>(
      [...event.touches, ...event.changedTouches].map((it) => [it.identifier, it]),
    );
    data.fingers = [...touches].map(([id, touch]) => {
      points.push(pointOf(touch.clientX, touch.clientY));
      const isIn = (list: string): boolean => [...event[list]].some((it) => it.identifier === id);
      return [id, pathOf(touch.target), ...TOUCH_LISTS.map((list) => +isIn(list))];
    });
  } else if (event.clientX !== undefined) {
    // The corner that offsetX counts from depends on the layout, which may differ where the replay is watched.
    offset('corner', event.clientX - event.offsetX, event.clientY - event.offsetY);
    points.push(pointOf(event.clientX, event.clientY));
    if (isLocked) points.push(pointOf(event.movementX, event.movementY));
  } else if (event.type === 'scroll') {
    const { scrollLeft, scrollTop } = target.scrollingElement ?? target;
    points.push(pointOf(scrollLeft, scrollTop));
  }
  return [data, ...points];
}

export function build(data: EventData, points: readonly Point[]): Event {
  const fields: Loose = 'state' in data ? { state: structuredClone(data.state) } : {};
  for (const name of FIELDS) if (name in data) fields[name] = data[name];
  for (const name of RELATED) if (name in data) fields[name] = find(data[name]);
  if (data.fingers) {
    const touches = points.map((point, index) => {
      const [identifier, path] = data.fingers[index];
      return { identifier, target: find(path), ...placesOf(point, data), radiusX: 1, radiusY: 1, force: 1 };
    });
    TOUCH_LISTS.forEach((name, list) => {
      const chosen = touches.filter((_, index) => data.fingers[index][2 + list]);
      fields[name] = Object.defineProperty(chosen, 'item', { value: (index: number) => chosen[index] ?? null });
    });
    for (const name of words('shiftKey ctrlKey altKey metaKey')) fields[name] ??= false;
  } else if (points[0] && data.type !== 'scroll') {
    const [x, y] = points[0];
    const [left, top] = data.corner ?? [0, 0];
    const kind = `${data.is} ${data.pointerType === 'touch' && data.pointerId}`;
    const [lastX, lastY] = lastPlaces.get(kind) ?? points[0];
    const isMove = data.type.endsWith('move');
    if (isMove || data.type.endsWith('down')) lastPlaces.set(kind, points[0]);
    const [movementX, movementY] = points[1] ?? (isMove ? [x - lastX, y - lastY] : [0, 0]);
    const [offsetX, offsetY] = [x - left, y - top];
    Object.assign(fields, placesOf(points[0], data), { x, y, movementX, movementY, offsetX, offsetY });
    Object.assign(fields, { layerX: offsetX, layerY: offsetY, which: data.which ?? 0 });
    if (data.is === 'Pointer')
      Object.assign(fields, { pressure: data.buttons ? 0.5 : 0, getCoalescedEvents: () => [event] });
  }
  // Not every browser can make a TouchEvent, so none is asked to.
  const Kind = data.fingers ? UIEvent : (data.is && globals[`${data.is}Event`]) || Event;
  const event: Event = new Kind(data.type, { ...fields, view: window });
  if (data.fingers && window.TouchEvent) Object.setPrototypeOf(event, TouchEvent.prototype);
  // Browsers ignore some of these when an event is made, and work others out from the layout.
  return define(event, { ...fields, ...buildTransfer(data) });
}

function placesOf([x, y]: Point, { scroll = [0, 0] }: EventData): Record<string, number> {
  return { clientX: x, clientY: y, screenX: x, screenY: y, pageX: x + scroll[0], pageY: y + scroll[1] };
}
