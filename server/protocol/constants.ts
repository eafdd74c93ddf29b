// What the server and its clients must agree on. The viewer loads this file, so it holds no schemas.

/** Sent beside `Authorization: Bearer ...`, which carries an owner's secret or the operator's token. */
export const UPLOAD_TOKEN_HEADER = 'retick-upload-token';
export const MAX_TITLE_LENGTH = 120;
/** The shortest secret or token that a server accepts. */
export const MIN_SECRET_LENGTH = 16;
/** The length of the secrets that Retick makes. */
export const SECRET_LENGTH = 32;
/** The length of a replay's or a report's id. */
export const ID_LENGTH = 22;
