// One body for both Slack and Discord. Each ignores the other's fields.
import { cutTo } from '../../../engine/base/index.ts';
import { count } from '../../base/text.ts';
import type { CrashGroup } from '../../protocol/types.ts';

/** With these, a post stays within Discord's 2,000 characters and a Slack section's 3,000, however it is escaped. */
const MAX_MESSAGE_LENGTH = 300;
const MAX_PLACE_LENGTH = 150;
const DISCORD_NO_PREVIEWS = 4;
const WHERE = { rules: 'the rules', view: 'the view', page: 'the page' } as const;

export function postOf({ game, kind, message, place, count: replays, example }: CrashGroup): object {
  const heading = `New crash in ${WHERE[kind]} of ${game}, in ${count(replays, 'replay')} so far`;
  const lines = [cutTo(message, MAX_MESSAGE_LENGTH), ...(place ? [`at ${cutTo(place, MAX_PLACE_LENGTH)}`] : [])];
  const error = inert(lines.join('\n'));
  const quoted = (text: string): string => `${heading}\n\`\`\`\n${text}\n\`\`\`\n${example.url}`;
  return {
    text: quoted(forSlack(error)),
    // Slack shows these in place of `text`. Nothing in plain text is a link or markup.
    blocks: [
      { type: 'section', text: { type: 'plain_text', text: `${heading}\n${forSlack(error)}`, emoji: false } },
      { type: 'section', text: { type: 'mrkdwn', text: `Watch it from just before the crash: ${example.url}` } },
    ],
    unfurl_links: false,
    content: quoted(error),
    allowed_mentions: { parse: [] },
    flags: DISCORD_NO_PREVIEWS,
  };
}

/** A player can choose an error's words. They cannot leave the code block, and a space of no width breaks each mention and link. */
function inert(text: string): string {
  return text.replaceAll('`', "'").replace(/[@<]|:(?=\/\/)|\](?=\()|\bwww(?=\.)/gi, '$&\u200b');
}

function forSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
