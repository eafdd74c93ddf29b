import { transform } from 'esbuild';
import type { Plugin } from 'vite';

/** Not one that extends another of ours, since their new names would meet on one object. */
const CLASS = /^(?:export )?class \w+(?![^{]* extends (?!EventTarget))[\s\S]*?^\}/gm;
const DECLARATION = '^ {2}private (?:readonly |async |get )*';
const LETTERS = 'etnrisoaculdfphmgv';

/**
 * A minifier cannot shorten a member's name, since it does not know that the member is private. This renames each
 * private member that its class reaches only through `this`.
 */
export const shortPrivateNames: Plugin = {
  name: 'short-private-names',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('.ts') ? code.replace(CLASS, shorten) : undefined),
};

/**
 * Properties that only the client's own code reads. None may be public, stored, sent, or read by XState or a browser.
 * The commonest come first, since they get one letter.
 */
const INTERNAL = `recorder simulation trouble holds checks outbox queue chart isRunning statecharts worldRules flatten
  varint lentContext runWaiting byId hasFailed isDiscarded commandBytes mailbox ticker skipToPresent moveAxis rebuild
  takeFastPath noteViewCrash onPress ticksDue isBlocked onRestart phaseChanged isIdle stepped framed
  transitionIds orderMatters copyWorld copyMessage checkEvent checkOutcome
  hashIfSound listKeys tickContext fireDueTimers takeEvents underway endStep allowsFrozenTwice allowsFrozen
  allowsUndefined allowsAnyNumber isMessage isBlind isJson valueKind machineStates peekKeyframe distrust beginTick
  isLagging isLost isSaved catchUp takeUp putChunks getReplay metaOf standing instance eventsHash checkpoint keyframe
  peek retryAfterSeconds usual spare lend admit passes look signed discard outline sendParent hashes
  owedTicks randomWords isDown report begin`.split(/\s+/);

/** The like, for the recorder of captured games. */
const RECORDER_INTERNAL = `expect listen dispatch guard clock onFrame wake awaited arrived handle steps reads
  frameCallbacks isStarted endTick isIdle dueMs deliverArrivals onArrival standStill readLog leaked nextId hasCome
  onHide onLeak usualMs fingerprint endFrame randomCount onCrash postToPort unlisten aside shapes lists poll learn
  deliver checkpoint isLive recording stills followers isSpared isSync workerAt onEnd handlers listeners enter outcome`.split(
  /\s+/,
);

/** The new names are capitals, so that they meet no private name. Every chunk gets the same ones. */
function shortNames(names: readonly string[]): Plugin {
  const mangleProps = new RegExp(`^(${names.join('|')})$`);
  const mangleCache = Object.fromEntries(
    names.map((name, index) => [
      name,
      String.fromCharCode(65 + (index % 26)) + (index < 26 ? '' : LETTERS[Math.floor(index / 26) - 1]),
    ]),
  );
  return {
    name: 'short-internal-names',
    renderChunk: async (code) => (await transform(code, { mangleProps, mangleCache })).code,
  };
}

/** Shortens the names that the client's files share among themselves. */
export const shortInternalNames: Plugin = shortNames(INTERNAL);

export const shortRecorderNames: Plugin = {
  ...shortNames(RECORDER_INTERNAL),
  applyToEnvironment: ({ name }) => name === 'recorder',
};

function shorten(source: string): string {
  return [...source.matchAll(new RegExp(`${DECLARATION}(\\w+)`, 'gm'))]
    .map(([, name]) => name!)
    .filter((name) => !new RegExp(`(?<!this|\\.\\.)\\.${name}\\b`).test(source))
    .slice(0, LETTERS.length)
    .reduce(
      (text, name, index) =>
        text
          .replace(new RegExp(`(?<=this\\.|${DECLARATION})${name}\\b`, 'gm'), LETTERS[index]!)
          .replace(new RegExp(`(?<=[{,] )${name}(?=[\\w, :]* \\} = this;)\\b`, 'g'), `${LETTERS[index]}: ${name}`),
      source,
    );
}
