import {FIELD_NAMES, FIELDS, fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {overrideVerdict, promoteSources} from '../../zero-schema/sources/verbs.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {findRow} from '../../zero-schema/verbs/rows.ts';
import type {Verb} from '../../zero-schema/verbs/verb.ts';
import type {ServerScope} from '../verbs/handler.ts';

/** These would fill, copy or merge a pool's records without the gate. */
const FOR_LISTS = /^(?:fire\.|batch\.|record\.merge$|sheet\.(?:attach_bundle|duplicate|promote|append)|version\.)/;
const REMOVES_A_COLUMN = /^column\.(?:delete|archive|remove)$/;

export async function guardPools(scope: ServerScope, verb: Verb, args: unknown): Promise<void> {
  const {actor} = scope;
  if ((verb === promoteSources || verb === overrideVerdict) && (actor.rule || actor.via === 'workflow')) {
    throw new Refusal('forbidden', 'Only a person can promote a source or overrule its verdict.');
  }
  if (verb.effect === 'read') return;
  const {sheetId, recordId, columnId} = args as {sheetId?: string; recordId?: string; columnId?: string};
  if (REMOVES_A_COLUMN.test(verb.name) && columnId) {
    const column = await findRow(scope, 'columns', columnId);
    const field = FIELD_NAMES.find(each => column?.id === fieldColumnId(column?.sheetId ?? '', each));
    if (field) throw new Refusal('locked', `A source pool needs its ${FIELDS[field].name} column.`);
  }
  if (!FOR_LISTS.test(verb.name)) return;
  const inPool = sheetId ? await findRow(scope, 'sourcePools', sheetId) : recordId && (await findRow(scope, 'sources', recordId));
  if (inPool) throw new Refusal('invalid', 'This is for lists. It cannot be done in a source pool.');
}
