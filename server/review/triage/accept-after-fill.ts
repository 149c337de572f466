import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {acceptBest, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {notify} from '../../core/accounts/notices.ts';
import type {Work} from '../../core/database/transaction.ts';
import {defineTask, enqueue} from '../../core/jobs/task.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';

type Rule = {actor: Actor; sheetId: string; packKeys: string[]; least: number};

export const acceptAfterFill = defineTask<Rule>({
  name: 'accept-after-fill',
  async run({actor, ...args}, {services}) {
    try {
      if ((await callVerb(services, actor, previewBest, args)).count > 0)
        await callVerb(services, actor, acceptBest, args);
    } catch (error) {
      if (!(error instanceof Refusal) || !actor.userId) throw error;
      const text = `The columns were searched, but no suggestion was accepted. ${error.message}`;
      await notify(services.sql, {
        workspaceId: actor.workspaceId,
        userId: actor.userId,
        text,
        link: `/sheets/${args.sheetId}`,
      });
    }
  },
});

/** The rule acts for whoever chose it, with the role that they have by then, so that their undo takes it back. */
export async function queueFillRule({sql}: Work, {id, workspaceId, sheetId, via, orders}: Batch): Promise<void> {
  const [chosen] = await sql<{least: number; userId: string; role: Role}[]>`
    select b.accept_above as least, m.id as "userId", m.role from batches b join members m on m.id = b.started_by
    where b.id = ${id} and b.accept_above is not null and b.status = 'done' and m.removed_at is null`;
  if (!chosen) return;
  const {least, userId, role} = chosen;
  const packKeys = orders.map(({packKey}) => packKey);
  await enqueue(sql, acceptAfterFill, {actor: {userId, workspaceId, role, via}, sheetId, packKeys, least});
}
