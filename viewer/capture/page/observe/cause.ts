import type { Aspect, PageMoment } from '../../contract.ts';

/** What is known about a replay that may explain why it went another way. */
export interface Circumstances {
  readonly leaks: PageMoment['leaks'];
  /** What the recording had by now and the replay never got. */
  readonly missing?: readonly string[];
  /** Names such as `Chromium 140`. */
  readonly recordedBrowser?: string;
  readonly browser?: string;
  /** True where the replay runs on other files than those that it was recorded with. */
  readonly isStandIn?: boolean;
}

const WHAT_DIFFERED: Record<Aspect, string> = {
  drawing: 'what it drew',
  text: "the page's text or styles",
  random: 'how many random numbers it took',
  state: 'the state that it shows',
};

/** Says what differed, then the likeliest reason. */
export function likelyCause(aspects: readonly Aspect[], circumstances: Circumstances): string {
  const named = aspects.map((aspect) => WHAT_DIFFERED[aspect]);
  const list = new Intl.ListFormat('en-GB').format(named);
  const isOnAllCounts = named.length === Object.keys(WHAT_DIFFERED).length;
  return `The game differs from its recording${isOnAllCounts ? '' : ` in ${list}`}. ${reason(circumstances)}`;
}

function reason({ leaks, missing = [], recordedBrowser, browser, isStandIn }: Circumstances): string {
  if (missing.length > 0) return `It waited for ${missing[0]}, which never came.`;
  if (isStandIn)
    return "It runs on other files than those it was recorded with, so the game's code has probably changed.";
  const leak = leaks.at(-1);
  if (leak) {
    const place = leak.place ? ` (${leak.place.file}:${leak.place.line})` : '';
    return `It used ${leak.api} at tick ${leak.tick}${place}, which a replay cannot repeat.`;
  }
  if (recordedBrowser && browser && recordedBrowser !== browser) {
    return (
      `It was recorded in ${recordedBrowser}, and this is ${browser}. ` +
      'Browsers differ in the `**` operator and in which features they have.'
    );
  }
  return 'Its files may have changed, an extension may have altered the page, or it reads something that is not recorded.';
}
