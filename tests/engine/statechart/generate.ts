import { and, assign, cancel, createMachine, emit, enqueueActions, log, not, raise, sendTo, stateIn } from 'xstate';
import { createRandom } from '../../../engine/index.ts';

export const TICK_MILLISECONDS = 20;
export const EVENTS = ['A', 'B', 'C', 'hit.low', 'hit.high'];
const DESCRIPTORS = [...EVENTS, 'hit.*', '*'];
const NAMES = ['a', 'b', 'a.b', 'level 1.5', 'level 1', '2', '0', 'constructor', 'é x', 'back\\slash'];
const MACHINE_IDS = [undefined, 'plain', 'game.scene', 'v1.2 é'];
/** Each transition uses one up, so that every loop of `always` and `raise` ends. */
const FUEL = 80;

const byId = (node) => `#${node.id.replace(/[\\.]/g, '\\$&')}`;

/**
 * A machine that depends on the seed alone. `bind` gives its guards and actions a world, which is
 * `{ notes, level }`. Guards and actions write notes, so the notes give the order in which everything ran.
 */
export function generateMachine(seed, bind) {
  const random = createRandom(seed);
  const some = (max, make) => Array.from({ length: random.int(0, max) }, make);
  const nodes = [];
  let labels = 0;

  function grow(path, id, isRegion) {
    const node = { id, path, config: {} };
    nodes.push(node);
    if (path.length > 0 && random.chance(0.2)) node.id = node.config.id = `own.${nodes.length}`;
    if (path.length > 2 || (path.length > 0 && random.chance(isRegion ? 0.15 : 0.55))) {
      if (!isRegion && random.chance(path.length > 1 ? 0.25 : 0.05)) node.config.type = 'final';
      return node;
    }
    const isParallel = random.chance(0.4);
    const keys = random.shuffle([...NAMES]).slice(0, random.int(2, 3));
    const states = Object.fromEntries(
      keys.map((key) => [key, grow([...path, key], `${id}.${key}`, isParallel).config]),
    );
    Object.assign(node.config, isParallel ? { type: 'parallel' } : { initial: keys[0] }, { states });
    if (path.length > 0 && random.chance(0.6)) {
      states['was.here'] = { type: 'history', history: random.pick(['shallow', 'deep']) };
      nodes.push({ id: `${id}.was.here`, path: [...path, 'was.here'], config: states['was.here'] });
    }
    return node;
  }

  const event = () => ({ type: random.pick(EVENTS) });
  const delay = () => TICK_MILLISECONDS * random.int(1, 4);
  const timerId = () => random.pick(['first', 'second']);
  const note = (label = ++labels) =>
    bind((world, { context, event }) => {
      world.notes.push(`${label} on ${event.type} ${JSON.stringify([context.count, context.list, event.output])}`);
      world.level += 1;
    });
  const levelIs = (label = ++labels, modulus = random.int(2, 3)) =>
    bind((world) => {
      world.notes.push(`guard ${label} at ${world.level}`);
      return world.level % modulus !== 0;
    });
  const guard = () =>
    random.pick([
      levelIs,
      () => not(levelIs()),
      () => stateIn(byId(random.pick(nodes))),
      () =>
        ({ context }) =>
          context.count % 2 === 0,
      () => () => true,
    ])();

  const ACTIONS = [
    note,
    note,
    note,
    () => assign({ count: ({ context }) => context.count + 1 }),
    () => assign({ count: bind((world) => world.level) }),
    () => assign({ cleared: undefined }),
    () =>
      ({ context }) =>
        context.list.splice(0, 1, context.list[0] + 1),
    () => raise(event()),
    () => raise(event(), { delay: delay() }),
    () => raise(event(), { delay: 'byLevel' }),
    () => raise(event(), { id: timerId(), delay: delay() }),
    () => cancel(timerId()),
    (test = guard(), yes = action(), no = note()) =>
      enqueueActions(({ enqueue, check }) => enqueue(check(test) ? yes : no)),
    () => sendTo(({ self }) => self, event(), random.pick([{}, { delay: delay() }])),
    (sent = event()) =>
      ({ self }) =>
        self.send(sent),
    (sent = event()) => enqueueActions(({ self }) => self.send(sent)),
    () => (args) => {
      const snapshot = args.self.getSnapshot();
      const seen = [snapshot.value, snapshot.hasTag('odd'), snapshot.context.count, snapshot.matches('a')];
      bind((world) => world.notes.push(JSON.stringify(seen)))(args);
    },
    () => emit(({ context }) => ({ type: 'emitted', count: context.count })),
    () => log(bind((world) => world.notes.push('logged'))),
    () => ({ type: 'named', params: ({ context }) => context.count }),
    () => (random.chance(0.2) ? ({ self, event }) => event.type.startsWith('xstate.after') && self.stop() : note()),
  ];
  function action() {
    return random.pick(ACTIONS)();
  }

  function transition({ path }) {
    const targets = nodes.slice(1);
    // Mostly nearby, or parallel regions would seldom move one at a time.
    const near = targets.filter((other) => path.slice(0, -1).every((key, depth) => other.path[depth] === key));
    return {
      guard: and([({ context }) => context.fuel > 0, guard()]),
      target: random.chance(0.15) ? undefined : byId(random.pick(random.chance(0.75) ? near : targets)),
      reenter: random.chance(0.15),
      actions: [assign({ fuel: ({ context }) => context.fuel - 1 }), ...some(2, action)],
    };
  }

  const id = random.pick(MACHINE_IDS);
  const root = grow([], id ?? '(machine)', false);
  for (const node of nodes) {
    const { config } = node;
    if (config.type === 'history') continue;
    const transitions = () => [transition(node), ...some(1, () => transition(node))];
    Object.assign(config, { entry: some(2, action), exit: some(1, action), tags: random.pick([[], ['odd']]) });
    if (config.type === 'final') {
      config.output = bind((world) => world.level);
      continue;
    }
    config.on = Object.fromEntries(some(3, () => [random.pick(DESCRIPTORS), transitions()]));
    if (random.chance(0.2))
      config.always = { ...transition(node), guard: and([({ context }) => context.fuel > 0, levelIs(), levelIs()]) };
    if (random.chance(0.3)) config.after = { [random.pick([delay(), 'byLevel'])]: transitions() };
    if (config.states && node !== root && random.chance(0.5)) config.onDone = transitions();
  }
  const context = { count: 0, fuel: FUEL, list: [0] };
  return createMachine(
    { ...root.config, id, context: random.pick([context, () => structuredClone(context)]) },
    {
      actions: { named: bind((world, _, count) => world.notes.push(`named ${count}`)) },
      delays: { byLevel: bind((world) => TICK_MILLISECONDS * (1 + (world.level % 3))) },
    },
  );
}
