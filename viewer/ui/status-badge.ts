import { html, type TemplateResult } from 'lit';
import { CircleAlert, CircleDot, Hourglass, ShieldCheck, TriangleAlert } from 'lucide';
import type { ReplayStatus } from '../../server/protocol/types.ts';
import { icon } from './icon.ts';

export const STATUSES = {
  verified: { label: 'Verified', tone: 'good', shape: ShieldCheck },
  recording: { label: 'Live', tone: 'live', shape: CircleDot },
  pending: { label: 'Verifying', tone: '', shape: Hourglass },
  desynced: { label: 'Desynced', tone: 'warning', shape: TriangleAlert },
  failed: { label: 'Failed', tone: 'danger', shape: CircleAlert },
} as const;

export function statusBadge(status: ReplayStatus): TemplateResult {
  const { label, tone, shape } = STATUSES[status];
  return html`<span class="badge ${tone}">${icon(shape)}${label}</span>`;
}
