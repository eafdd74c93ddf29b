import { api, RequestError } from '../client/api.ts';
import { readPreference, writePreference } from '../client/preferences.ts';
import { toast } from '../ui/toast.ts';

/** From an owner's link, until the server has answered for good. */
interface HeldClaim {
  readonly id: string;
  readonly claim: string;
  readonly heldAt: number;
}

const MAX_HELD_CLAIMS = 20;
const MAX_HOLD_MILLISECONDS = 30 * 24 * 3600 * 1000;
const ANSWER_MILLISECONDS = 5000;
/** A link can be opened just before its run's first chunk arrives. */
const RETRY_MILLISECONDS = 2000;
const MAX_RETRY_MILLISECONDS = 60_000;

export function holdClaim(id: string, claim: string): void {
  keep([...held().filter((other) => other.id !== id), { id, claim, heldAt: Date.now() }].slice(-MAX_HELD_CLAIMS));
}

/** Makes this browser the owner of the runs that it holds claims to. `onLate` hears of one that took another try. */
export async function redeemClaims(onLate: (id: string) => void): Promise<void> {
  async function attempt(claim: HeldClaim, isLate: boolean): Promise<void> {
    const result = await redeem(claim);
    const age = Date.now() - claim.heldAt;
    if (result !== 'later' || age > MAX_HOLD_MILLISECONDS) keep(held().filter(({ id }) => id !== claim.id));
    else if (age < MAX_RETRY_MILLISECONDS) setTimeout(() => attempt(claim, true), RETRY_MILLISECONDS);
    if (result === 'owned' && isLate) onLate(claim.id);
  }
  await Promise.all(held().map((claim) => attempt(claim, false)));
}

async function redeem({ id, claim }: HeldClaim): Promise<'owned' | 'refused' | 'later'> {
  try {
    await api({ signal: AbortSignal.timeout(ANSWER_MILLISECONDS) }).claimReplay(id, claim);
    return 'owned';
  } catch (error) {
    if (!(error instanceof RequestError) || !['bad_claim', 'bad_request'].includes(error.code)) return 'later';
    toast(error.code === 'bad_claim' ? error.message : "The owner's link is cut short or mistyped.", 'warning');
    return 'refused';
  }
}

function held(): HeldClaim[] {
  return JSON.parse(readPreference('claims') ?? '[]');
}

function keep(claims: readonly HeldClaim[]): void {
  writePreference('claims', claims.length > 0 ? JSON.stringify(claims) : undefined);
}
