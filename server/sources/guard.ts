import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../zero-schema/core/verbs/rows.ts';
import type {Verb} from '../../zero-schema/core/verbs/verb.ts';
import {FIELD_NAMES, FIELDS, fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {overrideVerdict, promoteSources} from '../../zero-schema/sources/verbs.ts';
import type {ServerScope} from '../core/verbs/handler.ts';

/** These would fill, copy or merge a pool's records without the gate, or point it at other columns. */
const FOR_LISTS =
  /^(?:(?:fire|batch|pulse|version)\.|record\.merge|sheet\.(?:attach_bundle|duplicate|reimport|set_identity))/;

const idsIn = (args: object): string[] =>
  Object.entries(args).flatMap(([name, value]) => (/Ids?$/.test(name) ? [value ?? []].flat().slice(0, 1) : []));

export async function guardPools(scope: ServerScope, verb: Verb, args: unknown): Promise<void> {
  const {sql, actor} = scope;
  if ((verb === promoteSources || verb === overrideVerdict) && (actor.rule || actor.via === 'workflow')) {
    throw new Refusal('forbidden', 'Only a person can add a source to the corpus or overrule its verdict.');
  }
  if (verb.effect === 'read') return;
  const ids = idsIn(args as object);
  if (verb.name === 'column.delete') {
    for (const id of ids) {
      const sheetId = (await findRow(scope, 'columns', id))?.sheetId;
      const field = sheetId && FIELD_NAMES.find(each => id === fieldColumnId(sheetId, each));
      if (field) throw new Refusal('locked', `A source pool needs its ${FIELDS[field].name} column. Hide it instead.`);
    }
  }
  if (!FOR_LISTS.test(verb.name)) return;
  const pools = await sql`
    select from source_pools where workspace_id = ${actor.workspaceId} and id in (
      select unnest(${ids}::text[])
      union select sheet_id from sources where id = any(${ids}::text[])
      union select sheet_id from columns where id = any(${ids}::text[]))`;
  if (pools.length > 0) throw new Refusal('invalid', 'This is for lists. It cannot be done in a source pool.');
}
