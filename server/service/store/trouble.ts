/** A failure of the store as a whole, as opposed to one query. */
export type Trouble = 'full' | 'unwritable' | 'away';

const FULL = /^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/;
/** Then PostgreSQL's codes for a disk error, and for a database that takes no writes, as a replica. */
const UNWRITABLE = /^(SQLITE_(IOERR|READONLY|CANTOPEN)|EIO$|EROFS$|58030$|25006$)/;
/** The network's codes, then PostgreSQL's for a lost connection, a shutdown, a lack of resources, a deadlock and a stall. */
const AWAY = /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|SQLITE_BUSY|08...$|57P0|53...$|40P01|25P03)/;
/** The driver gives these no code. */
const CONNECTION_LOST =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client .* is not queryable)/;

export function troubleOf(error: unknown): Trouble | undefined {
  const { code = '', message = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (FULL.test(code)) return 'full';
  if (UNWRITABLE.test(code)) return 'unwritable';
  return AWAY.test(code) || CONNECTION_LOST.test(message) ? 'away' : undefined;
}
