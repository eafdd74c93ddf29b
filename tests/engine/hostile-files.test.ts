import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { encodeReplay, RetickError, readReplay, record, verify } from '../../engine/index.ts';
import { ByteReader, ByteWriter } from '../../engine/replay/bytes.ts';
import { CHUNK, readChunk, writeChunk } from '../../engine/replay/chunks.ts';
import { stringifyReplay } from '../../engine/replay/json.ts';
import { isSealed } from '../../engine/replay/types.ts';
import arena from '../support/arena.ts';
import { SEEDED } from '../support/scripts.ts';

const SIGNATURE_BYTES = 13;
const commands = [{ tick: 70, name: 'spawn', args: ['left'] }];
const { replay } = record(arena, { seed: 4, ticks: 300, bot: 'random', commands });
const file = encodeReplay(replay);
const reader = new ByteReader(file.subarray(SIGNATURE_BYTES));
const chunks = [];
while (reader.remaining > 0) chunks.push(readChunk(reader));

/** With honest checksums, so that the damage reaches the code behind them. */
function forge(forged) {
  const writer = new ByteWriter().bytes(file.subarray(0, SIGNATURE_BYTES));
  for (const { kind, payload } of forged) writeChunk(writer, kind, payload);
  return writer.finish();
}

/** Whatever is accepted must also play, and be written and read again. */
function fate(bytes): 'replay' | 'refusal' {
  try {
    const read = readReplay(bytes).replay;
    if (read.ticks <= 1000) verify(arena, read);
    if (isSealed(read)) expect(readReplay(encodeReplay(read)).replay.ticks).toBe(read.ticks);
    return 'replay';
  } catch (error) {
    if (!(error instanceof RetickError)) throw error;
    expect(error.message).toMatch(/^[^\n\r]{10,400}$/);
    return 'refusal';
  }
}

function expectBothFates(files: fc.Arbitrary<Uint8Array>) {
  const fates = new Set();
  fc.assert(
    fc.property(files, (bytes) => void fates.add(fate(bytes))),
    { ...SEEDED, numRuns: 1500 },
  );
  expect([...fates].sort()).toEqual(['refusal', 'replay']);
}

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 })), { minLength: 1, maxLength: 3 });
function edited(bytes, changes) {
  const result = [...bytes];
  for (const [at, removed, added] of changes) result.splice(at % result.length, removed, ...added);
  return Uint8Array.from(result);
}

describe('each input gives a replay or a clear refusal', () => {
  test('chunks with edited contents', () => {
    expectBothFates(
      fc.tuple(fc.nat(chunks.length - 1), edits).map(([index, changes]) => {
        return forge(chunks.with(index, { ...chunks[index], payload: edited(chunks[index].payload, changes) }));
      }),
    );
  });

  test('chunks dropped, repeated and reordered', () => {
    const orders = fc.array(fc.constantFrom(...chunks), { maxLength: 4 });
    expectBothFates(orders.map((order) => forge([chunks[0], ...order])));
  });

  test('JSON with edited text', () => {
    expectBothFates(edits.map((changes) => edited(Buffer.from(stringifyReplay(replay)), changes)));
  });

  test('JSON with any value in any place', () => {
    const form = JSON.parse(stringifyReplay(replay));
    const places = (value, path = []) =>
      Object.entries(typeof value === 'object' ? value : {})
        .slice(0, Array.isArray(value) ? 2 : undefined)
        .flatMap(([key, child]) => [[...path, key], ...places(child, [...path, key])]);
    const oddKeys = fc.constantFrom('constructor', 'toString', 'a\nb', '%', '\ud800', 'a/b~c', '');
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(oddKeys, fc.jsonValue({ maxDepth: 1 })));
    expectBothFates(
      fc.tuple(fc.constantFrom(...places(form)), values).map(([path, value]) => {
        const changed = structuredClone(form);
        path.slice(0, -1).reduce((parent, key) => parent[key], changed)[path.at(-1)] = value;
        return Buffer.from(JSON.stringify(changed));
      }),
    );
  });
});

describe('a small file that claims much is refused before the work', () => {
  const span = (writer) => forge([chunks[0], { kind: CHUNK.span, payload: writer.finish() }]);
  const head = (ticks, inputs) => new ByteWriter().varint(0).varint(ticks).varint(inputs);
  const bomb = deflateSync(new Uint8Array(20_000_000));

  test.each([
    ['a billion ticks', span(head(1e9, 0)), '1000000000 ticks; the limit is 5184000'],
    ['a billion ticks in JSON', Buffer.from('{"game":"arena","seed":1,"ticks":1e9}'), 'the limit is 5184000'],
    ['a day without its checkpoints', span(head(5e6, 0).fixed(0, 4)), 'lacks the checkpoints'],
    ['a billion inputs', span(head(60, 1e9)), '1000000000 inputs; the limit is 2500000'],
    ['a column that inflates without end', span(head(60, 9).varint(9).varint(bomb.length).bytes(bomb)), 'not the size'],
    ['deep nesting', Buffer.from(`{"setup":${'['.repeat(100_000)}`), 'nests deeper than the limit of 32'],
  ])('%s', (_, bytes, message) => {
    expect(() => readReplay(bytes)).toThrow(message);
  });
});
