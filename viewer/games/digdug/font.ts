export const GLYPH = { columns: 5, rows: 7 };

// Each digit is one row of five dots, in base 32, from the top.
// biome-ignore format: a table
const GLYPHS: Readonly<Record<string, string>> = {
  A: '4ahhvhh', B: 'sihuhhu', C: '78ggg87', D: 'sihhhis', E: 'vggsggv', F: 'vggsggg', G: '78gjhhf', H: 'hhhvhhh',
  I: 'v44444v', J: '3111hhe', K: 'hiksihh', L: 'ggggghv', M: 'hrvlhhh', N: 'hptnjhh', O: 'ehhhhhe', P: 'uhhhugg',
  Q: 'ehhhlid', R: 'uhhuihh', S: 'fgge11u', T: 'v444444', U: 'hhhhhhe', V: 'hhhaae4', W: 'hhhlvrh', X: 'hra4arh',
  Y: 'hhae444', Z: 'v12e8gv', 0: 'ehllhhe', 1: '4ck444v', 2: 'u1168gv', 3: 'u11e11u', 4: 'iiiv222', 5: 'vgu111u',
  6: '68guhhe', 7: 'vh22444', 8: 'eaehhhe', 9: 'ehhf12c', '-': '000v000', '!': '4444404', '.': '0000004',
  ':': '0040040', ',': '0000448', '>': '8cefec8', '~': '008tn20', '=': '00v0v00', '|': 'aaaaaaa', '*': '4lerel4',
  '×': '0ha4ah0', '+': '044v440', '♦': '04eve40', '♥': '0rvve40',
};

/** The places of a character's dots. */
export function dotsOf(character: string): { x: number; y: number }[] {
  return [...(GLYPHS[character] ?? '')].flatMap((row, y) =>
    Array.from({ length: GLYPH.columns }, (_, x) => ({ x, y })).filter(
      ({ x }) => Number.parseInt(row, 32) & (1 << (GLYPH.columns - 1 - x)),
    ),
  );
}
