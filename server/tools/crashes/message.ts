import { oneLine } from '../../../engine/base/index.ts';
import { MAX_MESSAGE_LENGTH } from './crash.ts';

/** How Chrome, Firefox and Safari word the commonest error. The property's name tells such faults apart. */
const READS_OF_NOTHING = [
  /Cannot (?:read|set) properties of (?:undefined|null) \((?:reading|setting) '(.*)'\)/,
  /can't access property "(.*?)",? .*(?:undefined|null)/,
  /(?:undefined|null) is not an object \(evaluating '.*\.([^.']*)'\)/,
];

/** What differs between two occurrences of one fault, in the order in which it is taken out. */
const PARTICULARS = [
  // Quoted text, but not an apostrophe.
  /"(?:[^"\\]|\\.)*"?|(?<!\w)'[^']*'|`[^`]*`/g,
  // Addresses and absolute paths.
  /(?<![\w.])(?:[a-z-]+:\/\/|[a-z]:\\|\/(?=\S+\/))\S+/gi,
  // Numbers, and ids that have a digit or are hexadecimal.
  /(?<![\w-])[+-]?(?:[\w-]*\d[\w-]*(?:\.\d[\w+-]*)?|[\da-f]{8,}\b)/gi,
  // A minifier's name for a variable, which the next build changes.
  /(?<![\w$.])[\w$]{1,2}(?=[.[(]| is (?:not|undefined|null))/g,
];

export function shownMessage(message: string): string {
  return oneLine(message.replace(/^(Uncaught )?(Error: (?=.))?/, ''), MAX_MESSAGE_LENGTH);
}

/** The part of a message that all occurrences of its fault share. */
export function gistOf(message: string): string {
  const shown = shownMessage(message);
  const property = READS_OF_NOTHING.map((wording) => wording.exec(shown)?.[1]).find((name) => name !== undefined);
  const text = property === undefined ? shown : `nothing has the property ${property}`;
  return PARTICULARS.reduce((rest, particular) => rest.replace(particular, '#'), text).replace(/#(?:[\s,]*#)+/g, '#');
}
