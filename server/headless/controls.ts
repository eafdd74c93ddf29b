// Guesses from a page's code what it is played with.
import type { Archive } from '../cartridges/captured/archive.ts';

export interface Controls {
  /** The keys that steer. The bot holds these. */
  readonly moves: readonly string[];
  /** The other keys that the code names. */
  readonly actions: readonly string[];
  readonly usesPointer: boolean;
}

const ARROWS = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'];
const WASD = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];
/** These mostly pause, restart, quit or mute. */
const INTERRUPTIONS = ['KeyP', 'KeyR', 'KeyQ', 'KeyM'];
/** A file that names more keys than this is a library's table of them all. */
const MAX_KEYS_A_FILE = 16;

const BY_NAME = /\bKey([A-Z])\b|\bDigit(\d)\b|\b(?:keydown-|keyup-|KeyCodes\.|KEY\.|KEY_|addKey\(['"])([A-Z])\b/g;
const BY_LETTER = /(?:\bkey(?:\.to\w+Case\(\))?\s*===?|\bcase|\bkeys?\[|\.has\()\s*['"]([a-z\d])['"]/gi;
const BY_NUMBER = /(?:\b(?:keyCode|which|key|code)\s*===?|\bkeys?\[)\s*(4[89]|5[0-7]|6[5-9]|[78]\d|90)\b/g;
const ARROW = /arrow|cursor|left|right|\b(3[7-9]|40)\b/i;
const POINTER = /(mouse|pointer)(down|up|move)|click/i;

export function guessControls({ files }: Archive): Controls {
  const code = [...files]
    .filter(([path]) => /\.(html?|m?js)$/i.test(path))
    .map(([, bytes]) => bytes.toString('latin1'));
  const named = new Set(code.map(keysIn).flatMap((keys) => (keys.size > MAX_KEYS_A_FILE ? [] : [...keys])));
  const wasd = WASD.filter((key) => named.has(key));
  const arrows = code.some((text) => ARROW.test(text)) ? ARROWS : [];
  const moves = [...arrows, ...(wasd.length > 1 ? wasd : [])];
  const actions = [...named]
    .filter((key) => !INTERRUPTIONS.includes(key) && !(wasd.length > 1 && wasd.includes(key)))
    .sort();
  return {
    moves: [moves, actions].find(({ length }) => length > 0) ?? ARROWS,
    actions,
    usesPointer: code.some((text) => POINTER.test(text)),
  };
}

function keysIn(code: string): Set<string> {
  const characters = [
    ...[...code.matchAll(BY_NAME), ...code.matchAll(BY_LETTER)].map((match) => match.slice(1).find(Boolean)!),
    ...[...code.matchAll(BY_NUMBER)].map(([, number]) => String.fromCharCode(Number(number))),
  ];
  return new Set(characters.map((character) => (/\d/.test(character) ? 'Digit' : 'Key') + character.toUpperCase()));
}
