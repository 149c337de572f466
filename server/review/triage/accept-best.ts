import {createHash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import type {InferOutput} from 'valibot';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {bestRule} from '../../../zero-schema/enrich/batches/batch.ts';
import {acceptBest, type BestCandidate, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {getPackState} from '../../../zero-schema/enrich/fires/predict.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {acceptItem} from '../../../zero-schema/review/triage/accept.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getColumns, getRecord, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {getAimedPacks, getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';
import {refuseUnseen} from '../../core/verbs/seen.ts';
import {startLongWrite} from '../../sheets/history/long-write.ts';
import type {LongWrite} from '../../sheets/history/long-write-kind.ts';
import {bestCandidates, isOpenToRule} from './best-candidates.ts';

export const ACCEPTED_AT_ONCE = 50;
const EXAMPLES = 50;

type Rule = InferOutput<typeof acceptBest.args> & {
  /** The columns that the rule was asked to fill. */
  columnIds: string[];
};

/** Accepts those that nobody has decided on or filled in since the rule was asked for, so it is safe to repeat. */
async function acceptChunk(scope: ServerScope, sheetId: string, itemIds: string[]): Promise<number> {
  const {tx, now: askedAt} = scope;
  const sheet = await openSheet(scope, sheetId);
  const packs = await getPacks(scope);
  const asked = zql.findings.where('id', 'IN', itemIds);
  await scope.lock('records', [...new Set((await tx.run(asked)).map(({recordId}) => recordId))]);
  let accepted = 0;
  for (const {item, ...finding} of await tx.run(asked.where('state', 'pending').related('item'))) {
    const pack = packs.find(({key}) => key === finding.packKey);
    if (!item || !pack || (finding.decidedAt ?? 0) > askedAt) continue;
    if ((await getPackState(scope, finding.recordId, pack)).finalized) continue;
    const record = await getRecord(scope, finding.recordId);
    if (record.archivedAt !== null || !isOpenToRule(pack, record, (await attachPack(scope, sheetId, pack)).id))
      continue;
    await acceptItem(scope, {item, finding, record, sheet, pack}, {});
    accepted++;
  }
  return accepted;
}

/** Going on would put the rest in a new column of the same name. The share lock makes a deletion wait for this chunk. */
async function refuseLostColumn({sql}: ServerScope, columnIds: string[]): Promise<void> {
  const columns = await sql<{name: string; deleted: boolean}[]>`
    select name, archived_at is not null as deleted from columns where id = any(${columnIds}::text[]) for share`;
  const lost = columns.find(({deleted}) => deleted);
  if (lost) throw new Refusal('conflict', `The column ${lost.name} was deleted, so the rest are left for review.`);
}

/** Counts the suggestions that reach a threshold. */
class Passing {
  readonly #least: number;
  readonly #digest = createHash('sha1');
  count = 0;

  constructor(least: number) {
    this.#least = least;
  }

  /** Gives those that pass. */
  add(best: readonly BestCandidate[]): BestCandidate[] {
    const passing = best.filter(({confidence}) => confidence >= this.#least);
    for (const {itemId} of passing) this.#digest.update(`${itemId} `);
    this.count += passing.length;
    return passing;
  }

  get mark(): string {
    return this.#digest.copy().digest('base64url');
  }
}

/** Its steps are item ids. */
export const longAcceptance: LongWrite<Rule, string> = {
  name: 'accept-best',
  label: () => 'Accepting the best suggestions',
  chunkSize: ACCEPTED_AT_ONCE,
  async *plan(scope, {least, seen, columnIds: _, ...rows}) {
    const passing = new Passing(least);
    for await (const best of bestCandidates(scope, rows)) yield passing.add(best).map(({itemId}) => itemId);
    if (passing.count === 0) throw new Refusal('conflict', `No open row has a suggestion of at least ${least}.`);
    refuseUnseen(seen, passing.mark, `accept ${counted(passing.count, 'suggestion')}`);
  },
  async write(scope, itemIds, {sheetId, columnIds}) {
    await refuseLostColumn(scope, columnIds);
    return itemIds.length - (await acceptChunk(scope, sheetId, itemIds));
  },
};

/** Resolves when the later chunks of an event have been accepted, with the number accepted in all. */
export async function awaitAccepted(sql: Sql, eventId: string, signal?: AbortSignal): Promise<number> {
  while ((await sql`select from long_writes where id = ${eventId}`).length > 0) await sleep(100, undefined, {signal});
  const [row] = await sql<{count: number}[]>`
    select count(*)::int from changes where event_id = ${eventId} and target = 'findings'`;
  return row?.count ?? 0;
}

export const bestHandlers: Handler[] = [
  implement(previewBest, async (scope, {least, ...rows}) => {
    const passing = new Passing(least);
    let examples: BestCandidate[] = [];
    let all = 0;
    for await (const best of bestCandidates(scope, rows)) {
      examples = [...examples, ...passing.add(best)].sort((a, b) => a.confidence - b.confidence).slice(0, EXAMPLES);
      all += best.length;
    }
    return {count: passing.count, below: all - passing.count, examples, seen: passing.mark};
  }),

  implement(acceptBest, async (scope, rule) => {
    const {eventId, journal} = scope;
    const {sheetId, least} = rule;
    const sheet = await openSheet(scope, sheetId);
    const columns = await getColumns(scope, sheetId);
    const {packs} = await getAimedPacks(scope, rule);
    const columnIds = packs.flatMap(pack => bindPack(pack, sheet, columns).target?.id ?? []);
    scope.actor = {...scope.actor, rule: bestRule(least)};
    const {total, written} = await startLongWrite(scope, longAcceptance, {...rule, columnIds});
    const accepted = journal.changes.filter(({target}) => target === 'findings').length;
    const remaining = total - written;
    journal.summary = `accepted ${counted(accepted + remaining, 'best suggestion')} with confidence of at least ${least}`;
    return {eventId, accepted, remaining};
  }),
];
