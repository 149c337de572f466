import {hash} from 'node:crypto';
import {jsonb, type Sql} from '../../core/database/sql.ts';

export type ExportMarks = {
  /** Notes a row that is being written, and says whether it differs from the last time. */
  differs(recordId: string, cells: string[]): boolean;
  /** Call once the whole file has been delivered, so that a broken download loses no rows. */
  save(): Promise<void>;
};

export async function openMarks(sql: Sql, profileId: string): Promise<ExportMarks> {
  const stored = await sql<{id: string; digest: string}[]>`
    select record_id as id, digest from export_marks where profile_id = ${profileId}`;
  const earlier = new Map(stored.map(({id, digest}) => [id, digest]));
  const changed: Record<string, string> = {};
  return {
    differs(recordId, cells) {
      const digest = hash('sha1', JSON.stringify(cells), 'base64');
      if (earlier.get(recordId) !== digest) changed[recordId] = digest;
      return recordId in changed;
    },
    async save() {
      await sql`
        with marked as (
          insert into export_marks (profile_id, record_id, digest)
          select ${profileId}, key, value from jsonb_each_text(${jsonb(sql, changed)})
          on conflict (profile_id, record_id) do update set digest = excluded.digest
        )
        update export_profiles set last_exported_at = now() where id = ${profileId}`;
    },
  };
}
