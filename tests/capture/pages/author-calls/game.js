const world = {
  frame: 0,
  seen: new Set([1]),
  body: document.documentElement,
  big: 5n,
  speed: Number.NaN,
  get broken() {
    throw new Error('no');
  },
};
world.self = world;
globalThis.retick?.state(() => world);

function explode() {
  throw new TypeError(`Lost ${new URL('boss.png', location.href)}`);
}

function step() {
  requestAnimationFrame(step);
  const frame = ++world.frame;
  if (frame === 2) console.log('%cLevel %d', 'color: red', 2, { boss: true });
  if (frame === 3) globalThis.retick?.event('coin', { value: 5 });
  if (frame === 4) globalThis.retick?.event(undefined, { tick: 99 });
  if (frame === 5 || frame === 6) explode();
  if (frame === 7) Promise.reject(new Error('Not handled'));
  if (frame === 8) globalThis.retick?.score(40);
  if (frame === 9) globalThis.retick?.score('many');
  if (frame === 30) globalThis.retick?.end();
}
requestAnimationFrame(step);
