// Lengths are in metres, and y points up from the sea. The view imports this file, so it must not import Rapier.

export const HOUSES = 15;
export const LIVES = 3;
export const HOUSE_HEIGHT = 1.3;
export const ROCK = { width: 4, height: 2 };
export const ROPE = 2.2;

export interface House {
  /** Rapier's handle, a number like 5e-324. Keep this and never the body: a seek replaces all of Rapier's objects. */
  id: number;
  width: number;
  /** 1 for the first house. */
  number: number;
  landed: boolean;
}

/** Where things are is Rapier's state. The world holds the rest. */
export interface World {
  balloon: { id: number; speed: number };
  houses: House[];
  built: number;
  /** The height of the highest roof, when the town last stood still. */
  top: number;
  /** Follows `top` gently, and the balloon and the camera follow this. */
  lift: number;
  splash: { x: number; tick: number } | null;
  lives: number;
  score: number;
}
