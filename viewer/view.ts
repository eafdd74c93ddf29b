import type { GameEvent, MachineReader, Move } from 'retick';

/** All that a picture may depend on. `resources` holds what each resource's `inspect` gives, and `Inspected` types it. */
export type Frame<World, Charts = unknown, Inspected = unknown> = FrameBasics<World, Charts> &
  (unknown extends Inspected ? { readonly resources?: unknown } : { readonly resources: Inspected });

interface FrameBasics<World, Charts> {
  readonly world: World;
  readonly tick: number;
  readonly machines: MachineReader<Charts>;
  /** The view's `images`, decoded. */
  readonly images: Readonly<Record<string, CanvasImageSource>>;
  /** Canvas pixels for each game unit. The context is already scaled; use this to snap edges to pixels. */
  readonly scale: number;
}

/** One synthesised note. */
export interface Tone {
  readonly wave?: 'sine' | 'square' | 'sawtooth' | 'triangle' | 'noise';
  readonly hertz: number;
  /** Slides to this pitch. */
  readonly toHertz?: number;
  readonly seconds: number;
  readonly delaySeconds?: number;
  /** From 0 to 1. */
  readonly volume?: number;
}

/** An imported sound file, or notes. */
export type Sound = string | readonly Tone[];

/** A moment in another replay, named by its digest. */
export interface MomentLink {
  readonly label: string;
  readonly replay: string;
  readonly tick: number;
}

export interface View<World = unknown, Charts = unknown, Inspected = unknown> {
  /** The picture's size in game units. The pointer's axes use the same units. */
  readonly width: number;
  readonly height: number;
  /** Imported image files, by name. */
  readonly images?: Readonly<Record<string, string>>;
  /** By event type. */
  readonly sounds?: Readonly<Record<string, Sound | ((event: GameEvent) => Sound | undefined)>>;
  /** Paints the whole picture from the frame alone, so that a seek leaves nothing stale. */
  draw(canvas: CanvasRenderingContext2D, frame: Frame<World, Charts, Inspected>): void;
  /** A few words for an event's marker, and for screen readers. */
  describe?(event: GameEvent): string | undefined;
  /** The move, if any, that a click or a tap at this point of the picture makes. By default it is player 0's. */
  moveAt?(
    point: { readonly x: number; readonly y: number },
    world: World,
    machines: MachineReader<Charts>,
  ): (Pick<Move, 'name'> & Partial<Move>) | undefined;
  /** Links to show beside the picture now. */
  links?(world: World, machines: MachineReader<Charts>): readonly MomentLink[];
}

/**
 * Gives a game its picture and sound. Make it the default export of NAME.view.ts beside NAME.ts,
 * or of view.ts beside game.ts.
 *
 * @example
 * export default defineView<World>({
 *   width: 320,
 *   height: 180,
 *   draw: (canvas, { world }) => canvas.fillRect(150, 170 - world.height, 20, 10),
 * });
 */
export function defineView<World, Charts = unknown, Inspected = unknown>(
  view: View<World, Charts, Inspected>,
): View<World, Charts, Inspected> {
  return view;
}
