import type {Interpretation} from '../../../connectors/connector.ts';
import {type Identity, identityOf} from '../../../connectors/extractors/stories/identity.ts';
import type {Story} from '../../../connectors/extractors/stories/item.ts';
import {Scores, scoringPrompt, withModelScores} from '../../../connectors/extractors/stories/model-questions.ts';
import {type Sifted, sift} from '../../../connectors/extractors/stories/sift.ts';
import {noting} from '../../../connectors/providers/shared/hits.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {getBrief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {categoryOf, scoringOf} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns} from '../../../zero-schema/sheets/records/lookups.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import type {Attempt} from '../../core/jobs/task.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {askModel, findModel, type Model} from '../../enrich/models/ask.ts';
import {anyRecent, sharedReads} from '../../enrich/pages/shared-reads.ts';
import {errandOf} from '../../enrich/requests/ledger.ts';
import {type Dating, datePosts} from './date-posts.ts';

const ITEMS_A_QUESTION = 40;

type Context = {identity: Identity; brief: string; model: Model | undefined; listed: Set<string>};

async function readContext(work: Work, {fire, pack, record}: FireJob): Promise<Context> {
  const reader = {tx: work.tx, actor: {workspaceId: fire.workspaceId}};
  const scoring = scoringOf(pack);
  const columns = (await getColumns(reader, fire.sheetId)).filter(column => column.type !== 'links');
  const cells = columns.map(column => [column.name, cellText(record, column.id)] as const);
  const ofFire = fire.input.params.brief || (await findRow(reader, 'runs', fire.runId))?.brief;
  const listed = await work.sql<{key: string}[]>`
    select url_key as key from items where id in (select unnest(item_ids) from sightings where run_id = ${fire.runId})`;
  return {
    identity: identityOf(fire.input.name, fire.input.website, cells),
    brief: scoring === 'none' ? '' : (await getBrief(reader, pack, fire.sheetId, ofFire)).text,
    model: scoring === 'model' ? await findModel(work, fire.workspaceId) : undefined,
    listed: new Set(listed.map(({key}) => key)),
  };
}

/** A page that was read directly is the organisation's own, wherever its address has moved to. */
function ownSites({fire}: FireJob, {facts}: Interpretation): string[] {
  const {website, params} = fire.input;
  const feeds = fire.connector === 'feed' && Array.isArray(facts?.feeds) ? facts.feeds : [];
  return [website, params.url, facts?.finalUrl, ...feeds].flatMap(text => {
    const site = parseWebsite(typeof text === 'string' ? text : '');
    return site.kind === 'address' ? site.url : [];
  });
}

/** Items that the run already lists are not asked about again. After a failure the rest keep their keyword scores. */
async function rescore(
  sifted: Sifted,
  context: Context,
  model: Model,
  {services, signal}: Attempt,
  {fire}: FireJob,
): Promise<Interpretation> {
  const fresh = sifted.items.filter(item => !context.listed.has(urlKey(item.url)));
  const scored = new Map<string, Story>();
  const notes: string[] = [];
  const errand = {...errandOf(fire), purpose: 'scoring'} as const;
  for (let from = 0; from < fresh.length; from += ITEMS_A_QUESTION) {
    const items = fresh.slice(from, from + ITEMS_A_QUESTION);
    const question = {...scoringPrompt(items, context.identity, context.brief), schema: Scores, errand, signal};
    const answer = await askModel(services, model, question);
    if (!answer.ok) {
      notes.push(`The model failed, so ${fresh.length - from} kept their keyword scores. ${answer.message}`);
      break;
    }
    for (const item of withModelScores(items, answer.value, answer.modelId)) scored.set(item.url, item);
    notes.push(`${answer.modelId} was asked to score ${items.length}, for $${answer.cost.toFixed(4)}.`);
  }
  return noting({...sifted, items: sifted.items.map(item => scored.get(item.url) ?? item)}, ...notes);
}

export async function refineArticles(
  job: FireJob,
  found: Interpretation,
  attempt: Attempt,
  dating?: Dating,
): Promise<Interpretation> {
  const {fire, pack, step} = job;
  if (fieldOf(pack).reads.by !== 'articles' || found.outcome !== 'found') return found;
  const context = await inTransaction(attempt.services, work => readContext(work, job));
  const withinDays = pack.settings?.withinDays;
  const sifting = {
    ...context,
    category: categoryOf(pack),
    contentType: step?.contentType,
    ownSites: ownSites(job, found),
    withinDays: typeof withinDays === 'number' ? withinDays : undefined,
    now: new Date(),
  };
  const errand = {...errandOf(fire), purpose: 'page'} as const;
  const reuse = sharedReads(attempt, fire.workspaceId, anyRecent());
  const dated = await datePosts(attempt, job, sift(found, sifting).items, dating ?? {errand, reuse});
  const sifted = sift({...found, items: found.items.map(dated)}, sifting);
  return context.model ? rescore(sifted, context, context.model, attempt, job) : sifted;
}
