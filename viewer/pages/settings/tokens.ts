import { api } from '../../client/api.ts';
import { operatorToken, ownerSecret, setOperatorToken, setUploadToken, uploadToken } from '../../client/credentials.ts';

/** A token that the settings page can keep. */
export interface TokenKind {
  readonly name: string;
  readonly purpose: string;
  read(): string | undefined;
  write(token: string | undefined): void;
  /** Throws unless the server takes it. */
  check(token: string): Promise<void>;
}

const FITS_A_HEADER = /^[ -~]+$/;

export const UPLOAD_TOKEN: TokenKind = {
  name: 'Upload token',
  purpose:
    'This server takes recordings only with its upload token, which its operator gives out. What you play stays yours.',
  read: uploadToken,
  write: setUploadToken,
  async check(token) {
    if (
      !FITS_A_HEADER.test(token) ||
      !(await api({ secret: ownerSecret(), uploadToken: token }).getServerInfo()).mayUpload
    )
      throw new Error("That is not this server's upload token.");
  },
};

export const OPERATOR_TOKEN: TokenKind = {
  name: "Operator's token",
  purpose:
    "The operator's token lets you see and manage every replay on this server. While it is saved, it takes the place of your secret.",
  read: operatorToken,
  write: setOperatorToken,
  // The server would take a wrong token for a new owner's secret, and later replays would belong to that owner.
  async check(token) {
    if ((await api({ secret: ownerSecret() }).getServerInfo()).seesAll)
      throw new Error('This server has no token. You already see all its replays.');
    if (!FITS_A_HEADER.test(token) || !(await api({ secret: token }).getServerInfo()).seesAll)
      throw new Error("That is not this server's token.");
  },
};
