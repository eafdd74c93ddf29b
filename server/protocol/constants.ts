// What the server and its clients must agree on. The viewer loads this file, so it holds no schemas.

/** Carries an owner's secret or the operator's token, as `Authorization: Bearer` does, where a proxy needs that header. */
export const SECRET_HEADER = 'retick-secret';
/** More secrets of the same owner, with commas between them. They keep their replays, and get no new ones. */
export const EARLIER_SECRETS_HEADER = 'retick-earlier-secrets';
export const UPLOAD_TOKEN_HEADER = 'retick-upload-token';
/** Comes with a new replay. Whoever gives the claim back becomes the replay's owner: see `claims.ts`. */
export const CLAIM_HEADER = 'retick-claim';
/** A browser keeps a preflight for one address. So another site puts every chunk at `chunks/next`, with its number here. */
export const CHUNK_HEADER = 'retick-chunk';
/** Any page may ask here whether its site may record. A browser hides the reason for every other refusal of a site. */
export const SITE_PATH = '/api/site';
/** The code of a 403 to a site that is not allowed. The operator can cure it, so keep the run and send it again later. */
export const SITE_REFUSED = 'cross_site';
/** How many secrets one caller may hold. */
export const MAX_SECRETS = 10;
/** How many chunks of a session one request may carry. */
export const MAX_CHUNKS_A_REQUEST = 300;
/** Of a published cartridge, as JSON. The largest captured folder fits, in base64. */
export const MAX_CARTRIDGE_BYTES: number = 90 * 1024 * 1024;
/** How much play lies between two of the keyframes that a server stores. */
export const STORED_KEYFRAME_SECONDS = 20;
export const MAX_SITE_SCRIPTS = 500;
export const MAX_TITLE_LENGTH = 120;
/** Of a player's name. */
export const MAX_NAME_LENGTH = 24;
/** What an outcome's `mode` must match to have a leaderboard of its own. */
export const MODE_PATTERN = '^[a-z0-9_-]{1,32}$';
/** How a query names the day of a daily seed. */
export const DAY_PATTERN = '^(today|\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01]))$';
export const MAX_ROOM_SEATS = 8;
/** The shortest secret or token that a server accepts. */
export const MIN_SECRET_LENGTH = 16;
/** The length of the secrets that Retick makes. */
export const SECRET_LENGTH = 32;
/** The length of a replay's or a report's id. */
export const ID_LENGTH = 22;

/** What a question of the Insights page may hold. */
export const MAX_FIELD_FILTERS = 8;
export const MAX_INSIGHT_TEXT_LENGTH = 200;
export const MAX_GAP_SECONDS = 3600;
export const USUAL_GAP_SECONDS = 5;
