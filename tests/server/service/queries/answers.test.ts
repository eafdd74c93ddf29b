import { expect, test } from 'vitest';
import { asText } from '../../../../server/cli/common/answers.ts';
import { asCsv } from '../../../../server/service/queries/table.ts';

test("players' text stays text in a spreadsheet, and numbers stay numbers", () => {
  const rows = [['=cmd()'], [' +1'], ['-2'], [-2], ['@a'], ['a,"b"\n=c'], ['a;=b'], [''], [null], [{ at: 1 }]];
  expect(asCsv({ columns: ['=name'], rows })).toBe(
    `'=name\n'=cmd()\n' +1\n'-2\n-2\n'@a\n"a,""b""\n=c"\n"a;=b"\n""\n\n"{""at"":1}"\n`,
  );
});

test('a table keeps each row on its line, and commands no terminal', () => {
  const rows = [
    ['a\nb\x1b[2J', 5],
    [null, 120],
  ];
  expect(asText({ columns: ['say', 'n'], rows }).split('\n')).toEqual([
    'say              n',
    '-------------  ---',
    'a\\nb\\u001b[2J    5',
    'NULL           120',
  ]);
});
