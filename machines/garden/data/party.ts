import { deepFreeze } from 'retick';

export const MAX_PLAYERS = 4;

/** What each gardener after the first adds to a wave's size, to a pest's health and to a boss's health. */
export const PER_PARTNER = deepFreeze({ wave: 0.6, pest: 0.35, boss: 1 });

export const REVIVAL = deepFreeze({ reach: 48, ticks: 90, hearts: 2, safeTicks: 120 });

/** How far from a partner a gardener comes back, so that neither hides the other. */
export const RETURN_GAP = 36;

/** A door opens at once if everyone is within `reach` of whoever walks into it, and otherwise after `leanTicks`. */
export const GATHERING = deepFreeze({ reach: 130, leanTicks: 75 });

export const CROSSING = deepFreeze({ reach: 58, ticks: 75 });

/** The longest that a menu keeps a partner waiting. */
export const PATIENCE_TICKS = 600;

/** A player whose pause was ended by a partner cannot pause again for this long. */
export const PAUSE_AGAIN_TICKS = 1800;
