import {sourceConfidence} from '../../connectors/pages/verdicts/confidence.ts';
import {shorten} from '../../connectors/providers/shared/text.ts';
import {getSource, getSources} from '../../zero-schema/sources/lookups.ts';
import {EXCERPT_LENGTH, type Ruling} from '../../zero-schema/sources/model.ts';
import {SORTS} from '../../zero-schema/sources/ranking.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import type {Sql} from '../core/database/sql.ts';
import {defineTask, enqueue, PRIORITY, type Task} from '../core/jobs/task.ts';
import type {CheckedPage} from './check-page.ts';
import {queueFetch} from './fetch-source.ts';
import {closeFire, openFire} from './gate-fires.ts';
import {asTheGate, type PoolWork, reflectPool, reflectSources} from './reflect.ts';
import {readPage, type SourceJob, type SourceRef, withSource, writeMetadata} from './source-job.ts';

export async function queueChecks(sql: Sql, sheetId: string, sources: readonly {id: string}[]): Promise<void> {
  const ids = sources.map(({id}) => id);
  const [task, priority] = ids.length === 1 ? [checkSource, PRIORITY.click] : [checkInBulk, PRIORITY.normal];
  await sql`update sources set checking = true where id = any(${ids}::text[])`;
  for (const recordId of ids) await enqueue(sql, task, {sheetId, recordId}, {priority, key: `check ${recordId}`});
}

function rulingOf({url, record, ruling: earlier}: Source, {judgement, pdf}: CheckedPage): Ruling {
  const {verdict, reason, cause = null, description, text} = judgement;
  // A bot wall or an outage proves nothing, so it takes nothing away either.
  if (verdict === 'unchecked' && earlier && earlier.verdict !== 'unchecked') return {...earlier, cause};
  const at = Date.now();
  const confidence = sourceConfidence(url, fieldText(record, 'claimed'), judgement, at);
  const excerpt = shorten(text.slice(0, EXCERPT_LENGTH * 5), EXCERPT_LENGTH);
  return {url, verdict, reason, cause, confidence, description: description ?? '', excerpt, isPdf: pdf !== null, at};
}

async function storeRuling(work: PoolWork, job: SourceJob, check: CheckedPage): Promise<void> {
  const {source, pool} = job;
  const {title, publisher, publishedAt, verdict} = check.judgement;
  const wasRead = verdict !== 'dead' && verdict !== 'unchecked';
  const ruling = rulingOf(source, check);
  await work.tx.mutate.sources.update({id: source.id, ruling, checking: false});
  // A page that has gone keeps the title it once had. Another address does not.
  if (wasRead || !source.ruling)
    await writeMetadata(work, source, {title, publisher, published: publishedAt?.slice(0, 10) ?? null});
  if (source.status === 'promoted') await queueFetch(work.sql, pool, source, 'fetch');
  else if (pool.reader === 'jina' && verdict !== 'dead' && !ruling.isPdf) {
    await queueFetch(work.sql, pool, source, 'preview');
  }
  // Dying or coming back moves the others' ranks. An import leaves that to its closing sort.
  const movesRanks = (ruling.verdict === 'dead') !== (source.verdict === 'dead') && !pool.awaitsSort;
  if (movesRanks) return reflectPool(work, pool.id);
  await reflectSources(work.sql, [await getSource(work, source.id)], ({record}) => fieldText(record, 'rank'));
}

/** Rows move once, when an import's last check ends, and never while verdicts are still arriving. */
async function sortWhenDone(work: PoolWork, {pool}: SourceJob): Promise<void> {
  const {sql} = work;
  if (!pool.awaitsSort) return;
  const waiting = await sql`select from sources where sheet_id = ${pool.id} and checking limit 1`;
  if (waiting.length > 0) return;
  const ids = (await getSources(work, pool.id)).sort(SORTS.verdict).map(({id}) => id);
  await asTheGate(
    sql,
    () => sql`
      update records r set position = n from unnest(${ids}::text[]) with ordinality as sorted (id, n)
      where r.id = sorted.id and r.position <> n`,
  );
  await work.tx.mutate.sourcePools.update({id: pool.id, awaitsSort: false});
  await reflectPool(work, pool.id);
}

export const checkSource: Task<SourceRef> = defineTask({
  name: 'check-source',
  attempts: 2,
  insists: true,
  async run(ref, attempt) {
    const asked = await withSource(attempt, ref, async (work, job) => {
      if (job.source.record.archivedAt === null) return job;
      await work.tx.mutate.sources.update({id: job.source.id, checking: false});
      return void (await sortWhenDone(work, job));
    });
    if (!asked) return;
    const check = await readPage(attempt, asked);
    await withSource(attempt, ref, async (work, job) => {
      const {sheet, source} = job;
      const fire = {recordId: source.id, stepId: 'check', connector: 'site', params: {url: asked.source.url}} as const;
      await closeFire(work, await openFire(work.sql, sheet, fire), check.result);
      // The address was edited meanwhile, so this verdict is of another page.
      if (source.key !== asked.source.key) return queueChecks(work.sql, sheet.id, [source]);
      await storeRuling(work, job, check);
      await sortWhenDone(work, job);
    });
  },
});

export const checkInBulk: Task<SourceRef> = {...checkSource, name: 'check-sources', lane: 'bulk'};
