import type { GameEvent, MachineReader, Move } from 'retick';

/** All that a picture may depend on. `resources` holds what each resource's `inspect` gives, and `Inspected` types it. */
export type Frame<World, Charts = unknown, Inspected = unknown> = FrameBasics<World, Charts> &
  (unknown extends Inspected ? { readonly resources?: unknown } : { readonly resources: Inspected });

/** The screen that the picture is on. */
export interface Display {
  /** CSS pixels for each game unit. Text of 12 units at 0.4 is 5 pixels high, so a HUD should grow as this falls. */
  readonly cssScale: number;
  /** True on a phone or a tablet, where hints should name the touch controls. */
  readonly isTouch: boolean;
}

/** The run that the player is racing, at the same moment. */
export interface Ghost<World, Charts = unknown> {
  readonly world: World;
  readonly tick: number;
  readonly machines: MachineReader<Charts>;
}

interface FrameBasics<World, Charts> extends Display {
  readonly world: World;
  readonly tick: number;
  readonly machines: MachineReader<Charts>;
  /** The view's `images`, decoded. */
  readonly images: Readonly<Record<string, CanvasImageSource>>;
  /** Screen pixels for each game unit. A 2D canvas is already scaled; use this to snap edges to pixels. */
  readonly scale: number;
  /** In an online match, the seat of the player at this screen. Undefined in a replay, and at one keyboard. */
  readonly localPlayer?: number | undefined;
  /** Given during a race, to a view that has `drawsGhost`. */
  readonly ghost?: Ghost<World, Charts> | undefined;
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

/** One voice of a piece of music. It repeats by itself, so parts may differ in length. */
export interface Part {
  /** `triangle` by default. */
  readonly wave?: Tone['wave'];
  /** One word a step: a note such as `C4`, `F#3` or `Bb2`, a chord such as `C4+E4`, `-` to hold, or `.` to rest. `|` is ignored. */
  readonly notes: string;
  /** 2 by default. */
  readonly stepsABeat?: number;
  /** From 0 to 1. */
  readonly volume?: number;
  /** A `pluck`, the default, dies away. A `hold` stays level, a `swell` fades in and out, and a `drum` falls in pitch. */
  readonly shape?: 'pluck' | 'hold' | 'swell' | 'drum';
}

/** A piece of music that loops. */
export interface Music {
  readonly beatsAMinute: number;
  readonly parts: readonly Part[];
}

/** A moment in another replay, named by its digest. */
export interface MomentLink {
  readonly label: string;
  readonly replay: string;
  readonly tick: number;
}

/** The part of the world that a heat map shows, in the units of events' `x` and `y`. It is stretched over the picture. */
export interface WorldMap {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Paints the ground under the heat, in the picture's units. By default that is a picture from a replay. */
  draw?(canvas: CanvasRenderingContext2D): void;
}

/** A move that a view asks for. By default it is player 0's. */
type ViewMove = Pick<Move, 'name'> & Partial<Move>;

interface ViewBasics<World, Charts> {
  /** The picture's size in game units. The pointer's axes use the same units. */
  readonly width: number;
  readonly height: number;
  /** Imported image files, by name. */
  readonly images?: Readonly<Record<string, string>>;
  /** By event type. */
  readonly sounds?: Readonly<Record<string, Sound | ((event: GameEvent) => Sound | undefined)>>;
  /** The piece to play now, if any. After a silence the same piece goes on, and another starts from its beginning. */
  music?(world: World, machines: MachineReader<Charts>): Music | undefined;
  /** True if `draw` shows `frame.ghost`. */
  readonly drawsGhost?: boolean;
  /** CSS for the view alone. The CSS files that the view imports are added to it. */
  readonly styles?: string;
  /** For heat maps, where positions in the world are not in the picture's own units. */
  readonly map?: WorldMap;
  /** A few words for an event's marker, and for screen readers. */
  describe?(event: GameEvent): string | undefined;
  /** The move, if any, that a click or a tap at this point of the picture makes. */
  moveAt?(
    point: { readonly x: number; readonly y: number },
    world: World,
    machines: MachineReader<Charts>,
    display: Display & Pick<FrameBasics<World, Charts>, 'localPlayer'>,
  ): ViewMove | undefined;
  /** False hides the forms for moves that the play page puts under the picture. */
  readonly moveForms?: boolean;
  /** Links to show beside the picture now. */
  links?(world: World, machines: MachineReader<Charts>): readonly MomentLink[];
}

/** A view that paints on a 2D canvas. */
export interface View<World = unknown, Charts = unknown, Inspected = unknown> extends ViewBasics<World, Charts> {
  /** Paints the whole picture from the frame alone, so that a seek leaves nothing stale. */
  draw(canvas: CanvasRenderingContext2D, frame: Frame<World, Charts, Inspected>): void;
}

/** A view that brings its own renderer, such as Pixi, three.js or the DOM. */
export interface MountedView<World = unknown, Charts = unknown, Inspected = unknown> extends ViewBasics<World, Charts> {
  /** Sets up in an element of `width` by `height` CSS pixels. A page may show several mounts of one view at once. */
  mount(
    element: HTMLElement,
    context: MountContext,
  ): Drawing<World, Charts, Inspected> | Promise<Drawing<World, Charts, Inspected>>;
}

export interface MountContext {
  /** The view's `images`, decoded. */
  readonly images: Readonly<Record<string, HTMLImageElement>>;
  /** True in play, and false in a replay. */
  readonly live: boolean;
  /** Makes a move on the next tick. In a replay it does nothing. */
  move(move: ViewMove): void;
}

/** What `mount` returns. */
export interface Drawing<World = unknown, Charts = unknown, Inspected = unknown> {
  /** Brings the whole picture to this frame, whichever frame came before. */
  draw(frame: Frame<World, Charts, Inspected>): void;
  /** Gives the screen pixels for each game unit, before the first frame and whenever that changes. */
  resize?(scale: number): void;
  dispose?(): void;
}

/**
 * Gives a game a picture that is drawn by any renderer.
 *
 * @example
 * export default defineView<World>({
 *   width: 320,
 *   height: 180,
 *   mount: (element) => ({ draw: ({ world }) => element.replaceChildren(`${world.coins} coins`) }),
 * });
 */
export function defineView<World, Charts = unknown, Inspected = unknown>(
  view: MountedView<World, Charts, Inspected>,
): MountedView<World, Charts, Inspected>;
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
): View<World, Charts, Inspected>;
export function defineView(view: View | MountedView): View | MountedView {
  return view;
}
