import {ModelSummary, readSummary, summaryPrompt} from '../../../connectors/extractors/stories/model-questions.ts';
import {extractiveSummary, type Synthesis, trusted} from '../../../connectors/extractors/stories/summary.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getBrief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {scoringOf} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {getEntries} from '../../../zero-schema/review/triage/bulk.ts';
import {type Entry, isKept, type Summary} from '../../../zero-schema/review/triage/items.ts';
import {openRun} from '../../../zero-schema/review/triage/open.ts';
import {inOrder} from '../../../zero-schema/review/triage/views.ts';
import {type Run, zql} from '../../../zero-schema/schema.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {getRecord, getSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {defineTask, enqueue, type Task} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {askModel, findModel, type Model} from '../../enrich/models/ask.ts';
import {type Errand, errandOf} from '../../enrich/requests/ledger.ts';
import {originals, runItems} from '../triage/run-items.ts';

type Layer = Summary['layer'];
type Material = {run: Run; layer: Layer; name: string; brief: string; items: Entry[]; model: Model | undefined};

type Asker = Pick<Errand, 'userId' | 'batchId'>;

const MOST_FOR_MODEL = 80;

/** Nothing comes back for a run that is finalized, gone or has nothing to summarise. */
async function gather(work: Work, runId: string, layer: Layer): Promise<Material | undefined> {
  const run = await work.tx.run(zql.runs.where('id', runId).one());
  if (!run || run.finalizedAt !== null) return undefined;
  const reader = {tx: work.tx, actor: {workspaceId: run.workspaceId}};
  const items =
    layer === 'raw' ? originals((await runItems(work, run)).raw) : (await getEntries(reader, run)).filter(isKept);
  if (items.length === 0) return undefined;
  const pack = await getPack(reader, run.packKey);
  return {
    run,
    layer,
    // What a person kept is about the right organisation, whatever it scored.
    items: inOrder(layer === 'raw' ? items : items.map(item => ({...item, confidence: 100})), 'best'),
    name: recordName(await getSheet(reader, run.sheetId), await getRecord(reader, run.recordId)),
    brief: (await getBrief(reader, pack, run.sheetId, run.brief)).text,
    model: scoringOf(pack) === 'model' ? await findModel(work, run.workspaceId) : undefined,
  };
}

async function store(
  sql: Sql,
  {run, layer, brief, items}: Material,
  made: Synthesis & {modelId?: string; problem?: string},
): Promise<string> {
  const id = randomId();
  await sql`
    insert into summaries (id, workspace_id, run_id, layer, text, themes, brief, item_count, model_id, problem)
    values (${id}, ${run.workspaceId}, ${run.id}, ${layer}, ${made.text}, ${jsonb(sql, made.themes)}, ${brief || null},
      ${items.length}, ${made.modelId ?? null}, ${made.problem ?? null})`;
  return id;
}

async function newest(sql: Sql, runId: string, layer: Layer): Promise<{id: string; itemCount: number} | undefined> {
  const [summary] = await sql<{id: string; itemCount: number}[]>`
    select id, item_count as "itemCount" from summaries where run_id = ${runId} and layer = ${layer}
    order by created_at desc limit 1`;
  return summary;
}

/** The extractive summary is there at once. A model's follows it, unless something newer has by then. */
async function summarise(sql: Sql, material: Material, {userId, batchId}: Asker): Promise<void> {
  const {run, layer, items, name, model} = material;
  const follows = await store(sql, material, extractiveSummary(items, name));
  if (model)
    await enqueue(
      sql,
      summariseWithModel,
      {runId: run.id, layer, follows, userId, batchId},
      {key: `summary ${run.id} ${layer}`},
    );
}

export const summariseWithModel: Task<{runId: string; layer: Layer; follows: string} & Asker> = defineTask({
  name: 'summarise',
  attempts: 2,
  async run({runId, layer, follows, ...asker}, {services, signal}) {
    const isWanted = async (sql: Sql): Promise<boolean> => (await newest(sql, runId, layer))?.id === follows;
    const material = await inTransaction(services, work => gather(work, runId, layer));
    if (!material?.model || !(await isWanted(services.sql))) return;
    const {items, name, brief, model} = material;
    const given = trusted(items).slice(0, MOST_FOR_MODEL);
    const answer = await askModel(services, model, {
      ...summaryPrompt(given, name, brief),
      schema: ModelSummary,
      errand: {...asker, purpose: 'summary', sheetId: material.run.sheetId},
      signal,
    });
    signal.throwIfAborted();
    const read = answer.ok
      ? {...readSummary(answer.value, given.length), modelId: answer.modelId}
      : {problem: answer.message};
    const made = 'problem' in read ? {...extractiveSummary(items, name), problem: read.problem} : read;
    await inTransaction(services, async ({sql}) => {
      const open = await sql`select from runs where id = ${runId} and finalized_at is null for share`;
      if (open.length > 0 && (await isWanted(sql))) await store(sql, material, made);
    });
  },
});

/** Summarises a run when its last live fire ends, if it has gained items. Earlier summaries stay as they were. */
export async function summariseWhenDone(work: Work, {fire, pack}: FireJob): Promise<void> {
  if (fieldOf(pack).reads.by !== 'articles' || scoringOf(pack) === 'none') return;
  const live = await work.sql`select from fires where run_id = ${fire.runId} and status in ('queued', 'firing')`;
  const material = live.length === 0 ? await gather(work, fire.runId, 'raw') : undefined;
  if (!material || (await newest(work.sql, fire.runId, 'raw'))?.itemCount === material.items.length) return;
  await summarise(work.sql, material, errandOf(fire));
}

export async function summariseKept(scope: ServerScope, runId: string): Promise<void> {
  const {pack, sheet, record} = await openRun(scope, runId);
  const material = await gather(scope, runId, 'curated');
  if (!material) throw new Refusal('conflict', 'Nothing has been kept yet, so there is nothing to summarise.');
  await summarise(scope.sql, material, scope.actor);
  scope.journal.summary = `refreshed the summary of ${pack.name} for ${recordName(sheet, record)}`;
}
