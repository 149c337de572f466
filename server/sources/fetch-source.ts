import type {ConversationResult} from '../../connectors/http/converse.ts';
import {countWords} from '../../connectors/pages/reader/article.ts';
import {markdownExcerpt} from '../../connectors/providers/shared/markdown-excerpt.ts';
import {shorten} from '../../connectors/providers/shared/text.ts';
import {EXCERPT_LENGTH, type ReaderName} from '../../zero-schema/sources/model.ts';
import type {Pool, Source} from '../../zero-schema/sources/source.ts';
import type {Sql} from '../core/database/sql.ts';
import {type Attempt, defineTask, enqueue, type Task} from '../core/jobs/task.ts';
import {askService, closeFire, openFire} from './gate-fires.ts';
import type {PoolWork} from './reflect.ts';
import {type Metadata, readPage, type SourceJob, type SourceRef, withSource, writeMetadata} from './source-job.ts';

/** "preview" keeps metadata and an excerpt; "fetch" keeps the whole text. */
type Tier = 'preview' | 'fetch';
type Read = {reader: ReaderName; text: string; pdf: Uint8Array | null; metadata: Metadata; result: ConversationResult};

/** Jina gives a PDF's text but not the file, so PDFs always go to the built-in reader. */
const readerFor = (pool: Pool, {ruling}: Source): ReaderName => (ruling?.isPdf ? 'built-in' : pool.reader);

export async function queueFetch(sql: Sql, pool: Pool, source: Source, tier: Tier): Promise<void> {
  if (tier === 'fetch') {
    if (source.fetched && !source.fetched.problem) return;
    await sql`update sources set fetching = true where id = ${source.id}`;
  }
  // One at a time, so that waiting for Jina's pace holds up a single worker.
  const queue = readerFor(pool, source) === 'jina' ? 'jina' : undefined;
  await enqueue(sql, fetchSource, {sheetId: pool.id, recordId: source.id, tier}, {queue, key: `${tier} ${source.id}`});
}

async function read(attempt: Attempt, job: SourceJob): Promise<Read> {
  const reader = readerFor(job.pool, job.source);
  if (reader === 'built-in') {
    const {judgement, pdf, result} = await readPage(attempt, job);
    return {reader, text: judgement.text, pdf, metadata: {title: judgement.title ?? undefined}, result};
  }
  const result = await askService(attempt, job.sheet, 'jina', {url: job.source.url});
  const [page] = result.interpretation.items;
  const metadata = {title: page?.title, published: page?.publishedAt?.slice(0, 10)};
  return {reader, text: String(page?.details?.text ?? ''), pdf: null, metadata, result};
}

async function keepWhole({tx, sql}: PoolWork, {id, url}: Source, {reader, text, pdf, result}: Read): Promise<void> {
  const problem = text ? null : `No text was fetched. ${result.interpretation.reason}`;
  const fetched = {url, reader, problem, at: Date.now(), words: countWords(text), isPdf: pdf !== null};
  await tx.mutate.sources.update({id, fetched});
  await sql`
    insert into source_texts (id, text, pdf) values (${id}, ${text}, ${pdf && Buffer.from(pdf)})
    on conflict (id) do update set text = excluded.text, pdf = excluded.pdf`;
}

export const fetchSource: Task<SourceRef & {tier: Tier}> = defineTask({
  name: 'fetch-source',
  attempts: 3,
  insists: true,
  async run({tier, ...ref}, attempt) {
    const asked = await withSource(attempt, ref, async (_, job) => job);
    if (!asked) return;
    const got = await read(attempt, asked);
    await withSource(attempt, ref, async (work, {sheet, source}) => {
      const connector = got.reader === 'jina' ? 'jina' : 'site';
      const fire = {recordId: source.id, stepId: tier, connector, params: {url: asked.source.url}} as const;
      await closeFire(work, await openFire(work.sql, sheet, fire), got.result);
      if (tier === 'fetch') await work.tx.mutate.sources.update({id: source.id, fetching: false});
      if (source.key !== asked.source.key) return;
      await writeMetadata(work, source, got.metadata);
      if (tier === 'fetch') return keepWhole(work, source, got);
      const excerpt = shorten(markdownExcerpt(got.text), EXCERPT_LENGTH);
      if (source.ruling && excerpt)
        await work.tx.mutate.sources.update({id: source.id, ruling: {...source.ruling, excerpt}});
    });
  },
});

/** The whole texts of sources, by id. One fetched from an earlier address does not count. */
export async function textsOf(sql: Sql, sources: readonly Source[]): Promise<Map<string, string>> {
  const ids = sources.filter(source => source.fetched).map(({id}) => id);
  const rows = await sql<{id: string; text: string}[]>`
    select id, text from source_texts where id = any(${ids}::text[]) and text <> ''`;
  return new Map(rows.map(({id, text}) => [id, text]));
}
