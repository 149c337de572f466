import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {archivePrompt, checkLinks, readAcceptedItems, savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {modelRoutes} from '../models/routes.ts';
import {acceptedItemsText} from './accepted-items.ts';
import {checkLink, queueLinkChecks} from './check-links.ts';
import {lockPrompt, storePrompt} from './save-prompt.ts';

export const prompts: Feature = {
  tasks: [checkLink],
  routes: modelRoutes,
  handlers: [
    implement(savePrompt, storePrompt),
    implement(archivePrompt, async (scope, {packKey}) => {
      const {id, pack} = await lockPrompt(scope, packKey);
      await scope.tx.mutate.packs.update({id, archivedAt: scope.now});
      scope.journal.summary = `archived the prompt ${pack.name}`;
    }),
    implement(readAcceptedItems, async (scope, {recordId}) => ({
      text: await acceptedItemsText(scope, (await getRecord(scope, recordId)).id),
    })),
    implement(checkLinks, (scope, {responseId}) => queueLinkChecks(scope, responseId)),
  ],
  fireHooks: {
    async finished({sql}, {fire, pack, record}) {
      if (!isPromptPack(pack)) return;
      // Tokens and cost are copied, because old receipts are pruned. The same answer again keeps its flag and edits.
      await sql`
        insert into responses (id, workspace_id, sheet_id, record_id, pack_key, batch_id, item_id, position, created_at,
          usage, flag, edits)
        select id, workspace_id, sheet_id, record_id, pack_key, coalesce(batch_id, id),
          seen.item_ids[1], ${record.position}, created_at,
          (select facts from receipts where id = f.id and facts ? 'tokens'), same.flag, same.edits
        from fires f
        left join (select fire_id, item_ids from sightings) seen on seen.fire_id = f.id
        left join lateral (
          select flag, edits from responses
          where sheet_id = f.sheet_id and pack_key = f.pack_key and record_id = f.record_id and item_id = seen.item_ids[1]
          order by created_at desc limit 1
        ) same on true
        where id = ${fire.id}
        on conflict (id) do update set item_id = excluded.item_id, usage = excluded.usage`;
    },
  },
};
