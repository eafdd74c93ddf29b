import type { Point } from '../../entries.ts';
import { dispatchTrusted, isHeard } from '../listeners.ts';
import { define, type Loose } from '../patch.ts';
import { intercept } from '../real.ts';
import type { Runtime } from '../runtime.ts';

/** Sticks and triggers are rounded to this many steps, so that a resting hand logs nothing. */
const STEPS = 64;

type PadData = [index: number, id: string, mapping: string, axisCount: number, buttons: number[]];

/** Once the game shows interest, the pads are read before each frame, and logged when they have changed. */
export function patchGamepads(runtime: Runtime): void {
  const getGamepads = navigator.getGamepads?.bind(navigator);
  let pads: Loose[] = [null, null, null, null];
  let isAsked = false;
  let last = '[[],[]]';
  navigator.getGamepads = () => {
    isAsked = true;
    return [...pads];
  };

  runtime.handle('pads', (data: PadData[], points) => {
    last = JSON.stringify([data, points]);
    const before = pads;
    const sticks = points.flat();
    pads = [null, null, null, null];
    for (const [index, id, mapping, axisCount, values] of data) {
      const axes = sticks.splice(0, axisCount + (axisCount % 2)).slice(0, axisCount);
      const buttons = values.map((value) => ({ value: value / STEPS, pressed: value > STEPS / 8, touched: value > 0 }));
      const timestamp = runtime.now;
      pads[index & 15] = {
        index,
        id,
        mapping,
        connected: true,
        timestamp,
        buttons,
        axes: axes.map((it) => it / STEPS),
      };
    }
    for (let index = 0; index < Math.max(pads.length, before.length); index++) {
      if (!pads[index] === !before[index]) continue;
      const event = new Event(pads[index] ? 'gamepadconnected' : 'gamepaddisconnected');
      define(event, { gamepad: pads[index] ?? { ...before[index], connected: false } });
      dispatchTrusted(window, event);
    }
  });

  intercept(window, 'gamepadconnected gamepaddisconnected');
  runtime.poll = () => {
    if (!getGamepads || !(isAsked || isHeard('gamepadconnected'))) return [];
    const points: Point[] = [];
    const step = (value = 0): number => Math.round(value * STEPS) || 0;
    const data = getGamepads().flatMap((pad): PadData[] => {
      if (!pad) return [];
      for (let axis = 0; axis < pad.axes.length; axis += 2)
        points.push([step(pad.axes[axis]), step(pad.axes[axis + 1])]);
      return [[pad.index, pad.id, pad.mapping, pad.axes.length, pad.buttons.map(({ value }) => step(value))]];
    });
    return JSON.stringify([data, points]) === last ? [] : [['pads', data, ...points]];
  };
}
