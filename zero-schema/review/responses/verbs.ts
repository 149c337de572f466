import * as v from 'valibot';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow, patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {getPackState} from '../../enrich/fires/predict.ts';
import {answersOf, misfit, type PromptResponse} from '../../enrich/prompts/answers.ts';
import {FLAGS} from '../../enrich/prompts/tables.ts';
import {openRecord, recordName} from '../../sheets/records/lookups.ts';
import type {TriageState} from '../../sheets/targets/cell-status.ts';
import {isHolder} from '../triage/holders.ts';
import type {OpenItem} from '../triage/open.ts';
import {getFinding, openFinding, openItem, Saw} from '../triage/open.ts';
import {acceptAnswers, decideResponse, rivalsOf, WHEN_FILLED} from './accept.ts';

const getResponse = (scope: Scope, id: string): Promise<PromptResponse> => getRow(scope, 'responses', id, 'response');

async function openAnswer(scope: Scope, responseId: string, saw?: TriageState): Promise<OpenItem> {
  const {itemId} = await getResponse(scope, responseId);
  if (!itemId) throw new Refusal('conflict', 'This fire brought no answer. Fire it again, or type in the cell.');
  return openItem(scope, itemId, saw);
}

export const acceptResponse = defineVerb({
  name: 'response.accept',
  description:
    "Accepts a model's response (its id is its fire's) into the prompt's columns. Where a cell holds something else, " +
    '`whenFilled` says whether to refuse, replace it, or keep it and fill the others.',
  role: 'editor',
  effect: 'edit',
  args: v.object({responseId: Id, saw: Saw, whenFilled: v.optional(v.picklist(WHEN_FILLED), 'refuse')}),
  async run(scope, {responseId, saw, whenFilled}) {
    const open = await openAnswer(scope, responseId, saw);
    if (!(await acceptAnswers(scope, open, whenFilled, responseId))) {
      throw new Refusal('conflict', 'This response has nothing to put in an empty cell.');
    }
    scope.journal.summary = `accepted a response to ${open.pack.name} for ${recordName(open.sheet, open.record)}`;
  },
});

export const acceptResponses = defineVerb({
  name: 'response.accept_many',
  description:
    'Accepts pending responses into empty cells only, as one action. It passes over a record that has one accepted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({responseIds: v.pipe(v.array(Id), v.minLength(1), v.maxLength(200))}),
  async run(scope, {responseIds}): Promise<{accepted: number}> {
    const responses: PromptResponse[] = [];
    for (const id of responseIds) responses.push(await getResponse(scope, id));
    if (new Set(responses.map(({sheetId}) => sheetId)).size > 1) {
      throw new Refusal('invalid', 'These responses belong to more than one sheet.');
    }
    await scope.lock(
      'records',
      responses.map(({recordId}) => recordId),
    );
    let accepted = 0;
    for (const {id, itemId} of responses) {
      const open = itemId ? await openFinding(scope, itemId) : undefined;
      if (open?.finding.state !== 'pending' || (await rivalsOf(scope, open.finding)).some(isHolder)) continue;
      if ((await getPackState(scope, open.record.id, open.pack)).finalized) continue;
      if (await acceptAnswers(scope, open, 'keep', id)) accepted++;
    }
    scope.journal.summary = `accepted ${accepted} ${accepted === 1 ? 'response' : 'responses'}`;
    return {accepted};
  },
});

export const editResponse = defineVerb({
  name: 'response.edit',
  description:
    "Rewords a response's answers, by output name. The model's own words are kept, and accepted cells follow.",
  role: 'editor',
  effect: 'edit',
  args: v.object({responseId: Id, answers: v.record(Name, v.pipe(Text, v.trim()))}),
  async run(scope, {responseId, answers}) {
    const open = await openAnswer(scope, responseId);
    const original = answersOf(open.item);
    for (const [name, text] of Object.entries(answers)) {
      const output = original?.outputs.find(each => each.name === name);
      const problem = output ? misfit(output, text) : `This response has no output called “${name}”.`;
      if (problem) throw new Refusal('invalid', problem);
    }
    const response = await getResponse(scope, responseId);
    const edits = Object.entries({...response.edits, ...answers}).filter(
      ([name, text]) => text !== original?.answers[name],
    );
    await patchRow(scope, 'responses', response, {edits: edits.length > 0 ? Object.fromEntries(edits) : null});
    if (open.finding.state === 'canonical' && !(await acceptAnswers(scope, open, 'keep', responseId))) {
      await decideResponse(scope, open, {state: 'pending'});
    }
    scope.journal.summary = `edited a response to ${open.pack.name} for ${recordName(open.sheet, open.record)}`;
  },
});

export const flagResponse = defineVerb({
  name: 'response.flag',
  description:
    'Flags a response. "wrong" also discards it and null puts it back to pending: both withdraw what it wrote.',
  role: 'editor',
  effect: 'edit',
  args: v.object({responseId: Id, saw: Saw, flag: v.nullable(v.picklist(FLAGS))}),
  async run(scope, {responseId, saw, flag}) {
    const {record, sheet} = await openRecord(scope, (await getResponse(scope, responseId)).recordId);
    const response = await getResponse(scope, responseId);
    if (response.itemId) {
      const {state} = await getFinding(scope, response.itemId);
      const next = flag === 'wrong' ? 'discarded' : flag === null || response.flag === 'wrong' ? 'pending' : state;
      if (next !== state) await decideResponse(scope, await openItem(scope, response.itemId, saw), {state: next});
    }
    await patchRow(scope, 'responses', response, {flag});
    const what = `a response for ${recordName(sheet, record)}`;
    scope.journal.summary = flag ? `flagged ${what}: ${flag.replace('-', ' ')}` : `put ${what} back to pending`;
  },
});
