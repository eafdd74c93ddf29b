// A run recorded on another site belongs to a secret in that site's storage, which the viewer cannot read.
// So the site makes a claim for each run with `newSecret`, and sends it with the first chunk (`ClientOptions.claim`).
// The first browser that opens the owner's link gives the claim back, and becomes the owner of that one run.

const PREFIX = '#claim=';

/** The link for the player alone. A browser sends no fragment to any server. To share a run, give `link` itself. */
export function ownerLink(link: string, claim: string): string {
  return link + PREFIX + claim;
}

/** The claim in an address's fragment, if it has one. */
export function claimIn(fragment: string): string | undefined {
  return fragment.startsWith(PREFIX) ? fragment.slice(PREFIX.length) : undefined;
}
