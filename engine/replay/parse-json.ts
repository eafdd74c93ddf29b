import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote, RetickError } from '../base/errors.ts';
import type { Tree } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { findKeyFault, TOO_DEEP } from './bounds.ts';

/**
 * Reads JSON as people type it: comments and trailing commas pass. An error names its line and column,
 * and a key given twice is one, since either value could be the intended one.
 */
export function parseJson(text: string): unknown {
  const root: unknown[] = [];
  const open: (Tree | unknown[])[] = [root];
  let key = '';

  const refuse = (
    line: number,
    column: number,
    cause: string,
    code: 'bad_replay' | 'too_large' = 'bad_replay',
  ): never => {
    throw new RetickError(code, `Bad JSON at line ${line + 1}, column ${column + 1}: ${cause}.`);
  };
  const add = (value: unknown): void => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const enter = (container: Tree | unknown[], line: number, column: number): void => {
    if (open.length > LIMITS.nesting) refuse(line, column, TOO_DEEP, 'too_large');
    add(container);
    open.push(container);
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => enter({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => enter([], line, column),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, line, column) {
        const fault = findKeyFault(name);
        if (fault) refuse(line, column, fault);
        if (Object.hasOwn(open.at(-1)!, name)) refuse(line, column, `the key ${quote(name)} is given twice`);
        key = name;
      },
      onLiteralValue(value, _offset, _length, line, column) {
        if (value === Infinity || value === -Infinity) refuse(line, column, 'the number is too large');
        add(value === 0 ? 0 : value);
      },
      onError(code, offset, length, line, column) {
        const cause = printParseErrorCode(code)
          .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
          .toLowerCase();
        refuse(
          line,
          column,
          `${cause} at ${length > 0 ? quote(text.slice(offset, offset + Math.min(length, 60))) : 'the end'}`,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}
