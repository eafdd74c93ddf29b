// Drawing off. Skipping calls would spoil sprite caches, canvases that are read back and games that never clear. So
// calls are put off instead, and carried out as soon as anything could tell.

import type { Door } from '../door.ts';
import { type Native, prototypesOf, type Wrapper, wrapMembers } from '../patch.ts';
import { CONTEXTS_2D, CONTEXTS_GL, narrowed } from './drawing.ts';
import { Effects2d } from './effects-2d.ts';
import { EffectsGl } from './effects-gl.ts';
import { type Effect, Journal } from './journal.ts';
import { Opacity } from './opaque.ts';
import { copyOf, mayThrow, shapeOf } from './put-off-arguments.ts';
import { isSetting, type Setting } from './settings-2d.ts';

/** These give an answer, which may depend on the calls before. */
const ASKS = /^(get|is|check|read|fence|client|finish|make|query|drawFocus)/;
/** These give an answer which does not. `measureText` is answered from the log, or catches up by itself. */
const INDEPENDENT = /^(create(?!Pattern)|measureText|isContextLost|getSupportedExtensions|getShaderPrecisionFormat)/;
/** What reads a canvas, or changes something that a waiting call uses, from outside a context. */
const USES: Record<string, RegExp> = {
  HTMLCanvasElement: /^(to|capture|transfer)/,
  OffscreenCanvas: /^(convert|transfer)/,
  HTMLImageElement: /^(src|setAttribute)/,
  ImageBitmap: /^close/,
  CanvasGradient: /^add/,
  CanvasPattern: /^set/,
};

interface Context {
  readonly self: object;
  readonly canvas: object;
  readonly effects: Effects2d | EffectsGl;
  /** What the game asked for, since a WebGL canvas here is always preserved. */
  readonly isPreserved: boolean;
}

/** Gives the function that catches up. */
export function putOffDrawing(door: Door): () => void {
  const journal = new Journal();
  const opacity = new Opacity();
  /** By context, canvas and WebGL extension. */
  const contexts = new WeakMap<object, Context>();
  const natives = new Map<object, Record<string, Native>>();
  const draw = () => journal.carryOut();
  const drawIfInvolved = (thing: unknown) => journal.involved.has(thing as object) && draw();

  function perform(native: Native, self: object, args: unknown[], canvas: object, effect?: Effect): void {
    if (door.isShown) {
      draw();
      native.apply(self, args);
      return;
    }
    const { involved } = journal;
    let copiedBytes = 0;
    for (let index = 0; index < args.length; index++) {
      if (typeof args[index] !== 'object' || args[index] === null) continue;
      const value = copyOf(args[index]) as object;
      args[index] = value;
      if (ArrayBuffer.isView(value)) copiedBytes += value.byteLength;
      else if (!involved.has(value)) {
        if (value instanceof ImageData) copiedBytes += value.data.byteLength;
        involved.add(value);
      }
    }
    if (!involved.has(canvas)) involved.add(canvas);
    journal.add({ native, self, args, effect, tick: door.tick, copiedBytes, isDropped: false });
  }

  function asking(native: Native): Native {
    return function (...args) {
      drawIfInvolved(contexts.get(this)?.canvas);
      drawIfInvolved(args[0]);
      return native.apply(this, args);
    };
  }

  function askingSetting(setting: Setting, native: Native): Native {
    const ask = asking(native);
    return function () {
      const context = contexts.get(this);
      const isBehind = context?.effects instanceof Effects2d && journal.involved.has(context.canvas);
      return (isBehind ? (context.effects as Effects2d).read(setting) : undefined) ?? ask.call(this);
    };
  }

  function puttingOff(madeName: string, native: Native): Native {
    // A property's key is compared by identity, and any other text letter by letter.
    const name = Object.keys({ [madeName]: 0 })[0]!;
    // A call that throws must do so at once. So each shape of arguments is first tried for real.
    const triedShapes = new Set<number>();
    const takesArray = /Data$|v$/.test(name);
    return function (...args) {
      const context = contexts.get(this);
      if (!context) return native.apply(this, args);
      const { self, canvas, effects } = context;
      const clearing = effects instanceof EffectsGl && effects.clearingBefore(name, door.tick);
      if (clearing) {
        for (const [step, stepArgs, effect] of clearing) {
          perform(natives.get(Object.getPrototypeOf(self))![step]!, self, stepArgs, canvas, effect);
        }
      }
      const given = takesArray && !door.isShown ? narrowed(name, args) : args;
      const shape = door.isShown || mayThrow(name, given) ? undefined : shapeOf(name, given);
      if (shape !== undefined && triedShapes.has(shape)) {
        return perform(native, this, given, canvas, effects.of(name, args, door.tick));
      }
      draw();
      native.apply(this, args);
      effects.of(name, args, door.tick);
      if (shape !== undefined) triedShapes.add(shape);
    };
  }

  const wrapContext: Wrapper = (name, native) => {
    if (INDEPENDENT.test(name)) return undefined;
    if (name === 'getContextAttributes') {
      return function () {
        const given = native.call(this) as WebGLContextAttributes | null;
        return given?.preserveDrawingBuffer
          ? { ...given, preserveDrawingBuffer: contexts.get(this)?.isPreserved }
          : given;
      };
    }
    if (name === 'createPattern') {
      return function (...args) {
        if (!(args[0] instanceof HTMLImageElement)) drawIfInvolved(args[0]);
        const pattern = native.apply(this, args);
        if (pattern && (args[1] || 'repeat') === 'repeat' && opacity.isOpaque(args[0]))
          opacity.alwaysOpaque.add(pattern);
        return pattern;
      };
    }
    if (name !== 'getExtension') return ASKS.test(name) ? asking(native) : puttingOff(name, native);
    return function (...args) {
      const extension = native.apply(this, args) as object | null;
      const context = contexts.get(this);
      if (extension && context) {
        contexts.set(extension, context);
        wrapMembers(Object.getPrototypeOf(extension), wrapContext);
      }
      return extension;
    };
  };

  const wrapCanvas: Wrapper = (name, native) => {
    if (name === 'getContext') {
      return function (kind, given) {
        const isGl = /webgl/.test(String(kind));
        const asked = given as WebGLContextAttributes | undefined;
        const self = native.call(this, kind, isGl ? { ...asked, preserveDrawingBuffer: true } : given) as object | null;
        if (self && !contexts.has(self) && (isGl || kind === '2d')) {
          const isPreserved = Boolean(asked?.preserveDrawingBuffer);
          const effects = isGl ? new EffectsGl(this, isPreserved) : new Effects2d(this as HTMLCanvasElement, opacity);
          if (!isGl && (self as CanvasRenderingContext2D).getContextAttributes?.().alpha === false)
            opacity.alwaysOpaque.add(this);
          const context = { self, canvas: this, effects, isPreserved };
          contexts.set(self, context).set(this, context);
        }
        return self;
      };
    }
    if (name !== 'width=' && name !== 'height=' && name !== 'setAttribute') return undefined;
    return function (...args) {
      const side = name === 'setAttribute' ? String(args[0]) : name.slice(0, -1);
      if (side !== 'width' && side !== 'height') return native.apply(this, args);
      const effects = contexts.get(this)?.effects;
      const effect = effects instanceof Effects2d ? effects.of('reset', [], door.tick) : undefined;
      // Many games clear a canvas by giving it the size that it has.
      if (effect && args.at(-1) === Reflect.get(this, side)) return perform(native, this, args, this, effect);
      drawIfInvolved(this);
      return native.apply(this, args);
    };
  };

  for (const prototype of prototypesOf([...CONTEXTS_2D, ...CONTEXTS_GL])) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
    natives.set(prototype, Object.fromEntries(members.map(([name, { value }]) => [name, value])));
    for (const [name, { get, set }] of members) {
      if (!get || !set) continue;
      const setting = `${name}=`;
      const isFollowed = prototype === CanvasRenderingContext2D.prototype && isSetting(setting);
      Object.defineProperty(prototype, name, { get: isFollowed ? askingSetting(setting, get) : asking(get) });
    }
    wrapMembers(prototype, wrapContext);
  }
  // These two get a method of their own to wrap, so that other elements stay as quick as they were.
  for (const { prototype } of [HTMLCanvasElement, HTMLImageElement]) {
    prototype.setAttribute = function (name, value) {
      Element.prototype.setAttribute.call(this, name, value);
    };
  }
  for (const prototype of prototypesOf(['HTMLCanvasElement', 'OffscreenCanvas'])) wrapMembers(prototype, wrapCanvas);
  for (const [className, uses] of Object.entries(USES)) {
    for (const prototype of prototypesOf([className])) {
      wrapMembers(prototype, (name, native) => {
        if (!uses.test(name)) return undefined;
        return function (...args) {
          drawIfInvolved(this);
          return native.apply(this, args);
        };
      });
    }
  }
  window.createImageBitmap = asking(createImageBitmap.bind(window) as Native) as typeof createImageBitmap;
  door.onFrame('end', () => door.isShown && draw());
  return draw;
}
