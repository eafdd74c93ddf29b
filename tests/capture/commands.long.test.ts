import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decodeReplay, encodeReplay } from '../../engine/replay/index.ts';
import { retick, scratchFolder } from '../support/cli.ts';
import { startServer } from '../support/server.ts';
import { writeWalker } from '../support/walker-page.ts';

function project() {
  const folder = scratchFolder();
  writeWalker(folder);
  return {
    folder,
    run: (line: string, env = {}) => retick(folder, [...line.split(' '), '--json'], { TMPDIR: folder, ...env }),
  };
}

test("a recording becomes a page's regression test", async () => {
  const { folder, run } = project();
  const recorded = await Promise.all(
    ['a', 'b'].map((name) => run(`record walker --seed 5 --ticks 200 -o ${name}.retick`)),
  );
  expect(recorded).toMatchObject([0, 0].map((status) => ({ status, json: { ticks: 200 } })));
  expect(readFileSync(join(folder, 'a.retick'))).toEqual(readFileSync(join(folder, 'b.retick')));
  expect(await run('convert a.retick a.json')).toMatchObject({ status: 0 });
  expect(await run('golden add a.json')).toMatchObject({ status: 0, json: { game: 'walker', reach: ['started'] } });

  writeWalker(folder, (code) => `// A comment.\n${code}`);
  expect(await run('golden test')).toMatchObject({ status: 0, json: [{ ok: true }] });

  writeWalker(folder, (code) => code.replace('75', '77'));
  const [failed, verified] = await Promise.all([
    run('golden test --report report'),
    run('verify a.retick --game walker'),
  ]);
  expect(failed).toMatchObject({ status: 1, json: [{ ok: false, tick: 75, changes: [{ path: 'drawing[1]' }] }] });
  expect(failed.stderr).toMatch(/assets\/game\.js:15:.*expected\.png.*actual\.png/s);
  expect([failed.json[0].pictures.a, join(folder, 'report/walker/a.html')].map(existsSync)).toEqual([true, true]);
  expect(verified).toMatchObject({ status: 1, json: [{ ok: false, desync: { tick: 120, lastGoodTick: 60 } }] });

  expect(await run('golden update')).toMatchObject({ status: 0, json: [{ changed: true }] });
  expect(await run('golden test')).toMatchObject({ status: 0 });
});

test('an edited copy is the same game, whatever its folder is called', async () => {
  const { folder, run } = project();
  await run('record walker --seed 5 --ticks 90 -o a.retick');
  await run('golden add a.retick');
  renameSync(
    writeWalker(join(folder, 'new'), (code) => code.replace('75', '77')),
    join(folder, 'edited'),
  );
  const lines = ['diff a.retick --against edited', 'verify a.retick --game edited', 'golden test --game edited'];
  expect(await Promise.all(lines.map((line) => run(line)))).toMatchObject([
    { status: 1, json: { tick: 75 } },
    { status: 1, json: [{ desync: { tick: 90 } }] },
    { status: 1, json: [{ game: 'walker', tick: 75 }] },
  ]);
});

test("a person's golden keeps its input through an update, and a server judges and assesses the run", async () => {
  const { folder, run } = project();
  await run('record walker --seed 5 --ticks 200 -o bot.retick');
  const { replay } = decodeReplay(readFileSync(join(folder, 'bot.retick')));
  const server = await startServer({ shipped: false, games: [join(folder, 'walker')], data: join(folder, '.retick') });
  onTestFinished(server.close);
  const id = await server.upload(encodeReplay({ ...replay, playedBy: 'person' }));
  const forged = await server.upload(
    encodeReplay({ ...replay, checkpoints: replay.checkpoints.map((_, index) => index) }),
  );
  expect(await server.settled(id)).toMatchObject({ status: 'verified' });
  expect(await server.settled(forged)).toMatchObject({
    status: 'desynced',
    desync: { tick: 60 },
    problem: expect.any(String),
  });
  expect((await server.send(`/api/replays/${id}/picture.png`)).headers.get('content-type')).toBe('image/png');
  expect(await run(`golden add ${server.url}/r/${id} --name person`)).toMatchObject({ status: 0 });

  writeWalker(folder, (code) => code.replace('x: 100', 'x: 100, glow: 1'));
  cpSync(join(folder, 'walker'), join(folder, 'edited'), { recursive: true });
  expect(await run('impact --against edited')).toMatchObject({ status: 1, json: { changed: 1 } });
  expect(await run('golden test --ignore world.glow')).toMatchObject({ status: 0 });
  expect(await run('golden update')).toMatchObject({ status: 0, json: [{ changed: true }] });
  const golden = decodeReplay(readFileSync(join(folder, 'replays/walker/person.retick'))).replay;
  expect(golden.inputs).toEqual(replay.inputs);
  expect(golden.checkpoints).not.toEqual(replay.checkpoints);
});

test('what cannot be done with a page is refused in plain words', async () => {
  const { run } = project();
  const refusals = await Promise.all([
    run('fuzz walker'),
    run('record walker --bot skilled -o a.retick'),
    run('doctor walker', { RETICK_CHROMIUM: 'no-such-browser' }),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual([2, 2, 2]);
  expect(refusals.map(({ json }) => json.message).join('\n')).toMatch(
    /captured game.*\n.*only: random.*\n.*apt install chromium/,
  );
});
