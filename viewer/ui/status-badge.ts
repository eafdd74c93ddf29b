import { html, type TemplateResult } from 'lit';
import { CircleAlert, CircleDot, Hourglass, Pause, ShieldCheck, ShieldOff, TriangleAlert } from 'lucide';
import type { ReplayStatus } from '../../server/protocol/types.ts';
import { icon } from './icon.ts';

export const STATUSES = {
  verified: { label: 'Verified', tone: 'good', shape: ShieldCheck },
  recording: { label: 'Live', tone: 'live', shape: CircleDot },
  pending: { label: 'Verifying', tone: '', shape: Hourglass },
  desynced: { label: 'Desynced', tone: 'warning', shape: TriangleAlert },
  failed: { label: 'Failed', tone: 'danger', shape: CircleAlert },
} as const;

/** A session whose chunks have stopped coming. The server cannot tell a pause from a closed tab. */
const SILENT = { label: 'Paused or away', tone: '', shape: Pause } as const;

/** A captured replay on a server that has no browser to verify it in. */
const UNCHECKED = { label: 'Unchecked', tone: '', shape: ShieldOff } as const;

export function statusBadge(status: ReplayStatus | 'unchecked', isLive = false): TemplateResult {
  const { label, tone, shape } =
    status === 'unchecked' ? UNCHECKED : status === 'recording' && !isLive ? SILENT : STATUSES[status];
  return html`<span class="badge ${tone}">${icon(shape)}${label}</span>`;
}
