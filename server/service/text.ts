export const LONGEST_TITLE = 120;

/** Text from a replay or a game, made safe to store and to print: PostgreSQL refuses NUL, and terminals obey escapes. */
export function oneLine(text: string, longest: number): string {
  return [...text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ').trim()].slice(0, longest).join('');
}
