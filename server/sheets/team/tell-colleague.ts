import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {notify} from '../../core/accounts/notices.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** What one person's act means for another. `link` is a path in the app. */
export type ColleagueNotice = {kind: 'mention' | 'assignment'; userId: string; text: string; link: string};

declare module '../../core/feature.ts' {
  interface Feature {
    /** Somebody has been given a notice by a colleague, in this transaction. Mail can follow it. */
    colleagueTold?(scope: ServerScope, notice: ColleagueNotice): Promise<void>;
  }
}

/** Nobody is told of what they did themselves. */
export async function tellColleague(scope: ServerScope, notice: ColleagueNotice): Promise<void> {
  const {sql, actor, services} = scope;
  if (notice.userId === actor.userId) return;
  await notify(sql, {...notice, workspaceId: actor.workspaceId});
  for (const feature of services.features) await feature.colleagueTold?.(scope, notice);
}

export const actorName = async (scope: ServerScope): Promise<string> =>
  (await findRow(scope, 'members', scope.actor.userId ?? ''))?.name ?? 'Somebody';
