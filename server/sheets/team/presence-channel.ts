import type {PresenceMessage} from '../../../zero-schema/sheets/team/presence.ts';
import type {Sql} from '../../core/database/sql.ts';

export const PRESENCE_CHANNEL = 'winnow_presence';

/** What servers tell each other. A room is one sheet of one workspace. */
export type Broadcast =
  | {kind: 'message'; room: string; message: PresenceMessage}
  /** Somebody has come in, and needs to hear where the others are. */
  | {kind: 'hello'; room: string};

/** Inside a transaction, it goes out only once that commits. */
export async function broadcast(sql: Sql, what: Broadcast): Promise<void> {
  await sql`select pg_notify(${PRESENCE_CHANNEL}, ${JSON.stringify(what)})`;
}
