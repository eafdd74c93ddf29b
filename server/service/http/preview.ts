import { formatClock } from '../../../engine/base/index.ts';
import { escapeMarkup } from '../../base/text.ts';
import type { ReplayInfo } from '../../protocol/types.ts';

const OWN_TAGS = /<title>[^<]*<\/title>|<meta\s+(?:name="description"|property="og:\w+")[^>]*>/g;

/** Adds the tags that chat programs make a link's preview from. */
export function withPreview(page: string, replay: ReplayInfo, origin: string, tick: number | undefined): string {
  const at = tick === undefined ? '' : `?t=${tick}`;
  const description = describe(replay, tick);
  const isDrawable = replay.cartridge?.hasView || (replay.cartridge?.captured && !replay.unchecked);
  const picture = isDrawable && `${origin}/api/replays/${replay.id}/picture.png${at}`;
  const tags = [
    `<title>${escapeMarkup(replay.title)} · Retick</title>`,
    meta('name', 'description', description),
    meta('property', 'og:site_name', 'Retick'),
    meta('property', 'og:type', 'website'),
    meta('property', 'og:title', replay.title),
    meta('property', 'og:description', description),
    meta('property', 'og:url', `${origin}/r/${replay.id}${at}`),
    picture ? meta('property', 'og:image', picture) : '',
    meta('name', 'twitter:card', picture ? 'summary_large_image' : 'summary'),
    replay.public ? '' : meta('name', 'robots', 'noindex'),
  ];
  // A function, because a replacement string would give `$` in a title a meaning.
  return page.replace(OWN_TAGS, '').replace('</head>', () => `${tags.join('')}</head>`);
}

function describe(
  { gameTitle, status, live, outcome, ticks, tickRate, playedBy, name }: ReplayInfo,
  tick: number | undefined,
): string {
  const clock = (count: number): string => formatClock(count, tickRate);
  return [
    name ? `${gameTitle}, played by ${name}` : gameTitle,
    live ? 'live now' : clock(ticks),
    status === 'verified' && `verified score ${outcome?.score.toLocaleString('en')}`,
    typeof playedBy === 'object' && 'played by a bot',
    tick !== undefined && `opens at ${clock(tick)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function meta(kind: 'name' | 'property', key: string, content: string): string {
  return `<meta ${kind}="${key}" content="${escapeMarkup(content)}">`;
}
