import type {FoundItem, HttpReply} from '../../../connectors/connector.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {findingKey} from '../../../zero-schema/core/links/finding-key.ts';
import {stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {type Subject, subjectOf, tokenValue, websiteUrl} from '../../../zero-schema/enrich/fires/templates.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {PULSE_BUNDLE, scoringOf} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {stepsToFire} from '../../../zero-schema/review/entity-pulse/steps.ts';
import {cellText, hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {jsonb} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {fireInput} from '../../enrich/fires/plan-fire.ts';
import {readsSites} from '../../enrich/fires/visits.ts';
import type {PostDates} from '../entity-pulse/date-posts.ts';
import {refineArticles} from '../entity-pulse/refine.ts';
import {askStep, hasFailed} from './ask-step.ts';
import {storyPacks} from './list-updates.ts';
import {PageReads} from './page-reads.ts';
import {storeFind, unstoredFire} from './store-find.ts';
import {errandFor, goOn, type Looked, type Visit} from './visit.ts';

type Memory = {newsPage?: {website: string; url: string}; dates?: PostDates};

const NEWS_PAGE_TOKEN = `{{${NEWS_PAGE.target}}}`;
const SURE_ENOUGH = 70;

/** The record's news page. If its cell is empty, the check finds one for its own use, and writes nothing. */
async function newsPageOf(visit: Visit, memory: Memory): Promise<string | undefined> {
  const {sheet, columns, record, attempt} = visit;
  const binding = bindPack(NEWS_PAGE, sheet, columns);
  const subject = subjectOf(record, binding, columns);
  const [own, website] = [cellText(record, binding.target?.id).trim(), websiteUrl(subject)];
  if (own || !website || hasNoData(record, binding.target?.id)) return own || undefined;
  if (memory.newsPage?.website !== website) {
    const input = {name: subject.name, website, want: NEWS_PAGE.want, params: {}};
    const fire = unstoredFire(record, {packKey: NEWS_PAGE.key, stepId: 'site', connector: 'site', input});
    const [best] = (await askStep(visit, undefined, fire))?.result.interpretation.items ?? [];
    memory.newsPage = best && (best.confidence ?? 0) >= SURE_ENOUGH ? {website, url: best.url} : undefined;
  }
  if (!memory.newsPage) return undefined;
  const discarded = await attempt.services.sql`
    select from findings where record_id = ${record.id} and pack_key = ${NEWS_PAGE.key} and state = 'discarded'
      and key = ${findingKey(memory.newsPage)}`;
  return discarded.length > 0 ? undefined : memory.newsPage.url;
}

/** The free steps of the chain and, with a budget, every paid step. */
function stepsOf({check, setup}: Visit, pack: Pack, subject: Subject, newsPage: string | undefined): Step[] {
  const isUnfilled = newsPage && !tokenValue(NEWS_PAGE.target, subject);
  const steps = pack.steps.map(step => ({
    ...step,
    inChain: stepCredits(step) > 0 ? check.budget > 0 : step.inChain,
    params: isUnfilled && step.params.url === NEWS_PAGE_TOKEN ? {...step.params, url: newsPage} : step.params,
  }));
  return stepsToFire({...pack, steps}, subject, setup);
}

async function knownKeys({attempt, record, packs}: Visit): Promise<Set<string>> {
  const known = await attempt.services.sql<{url: string}[]>`
    select distinct i.url from findings t join items i on i.finding_id = t.id
    where t.record_id = ${record.id} and t.pack_key = any(${storyPacks(packs).map(({key}) => key)}::text[])`;
  return new Set(known.map(findingKey));
}

/** A homepage also links to products and services. They are outside its news, and not even their own pages date them. */
const isStandingPage = ({publishedAt, confidence = 0}: FoundItem): boolean => !publishedAt && confidence < SURE_ENOUGH;

/** Asks what Entity Pulse asks, and stores only the fires that found a story which the record does not have. */
export async function checkStories(visit: Visit): Promise<Looked> {
  const {attempt, sheet, columns, record, reuse} = visit;
  const {services} = attempt;
  const {sql} = services;
  const [stored] = await sql<{memory: Memory}[]>`select memory from record_checks where record_id = ${record.id}`;
  const memory = stored?.memory ?? {};
  const dates = {earlier: memory.dates ?? {}, now: {}};
  const reads = new PageReads(visit, 'stories');
  const newsPage = await newsPageOf(visit, memory);
  const known = await knownKeys(visit);
  const pages = new Map<string, HttpReply>();
  const withNews = new Set<string>();
  const suspect: string[] = [];
  const silent = new Set<string>();
  /** By address, why the site's own list could not be read. */
  const unread = new Map<string, string>();
  let read = 0;

  for (const own of storyPacks(visit.packs).filter(({bundle}) => bundle === PULSE_BUNDLE)) {
    // A model's scores are paid for, and the ranker orders these anyway.
    const pack = scoringOf(own) === 'model' ? {...own, settings: {...own.settings, scoring: 'keywords'}} : own;
    const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
    for (const step of stepsOf(visit, pack, subject, newsPage)) {
      const {connector} = step;
      const input = fireInput({pack, step, subject});
      const fire = unstoredFire(record, {packKey: pack.key, stepId: step.id, connector, input});
      const asked = await askStep(visit, reads, fire);
      if (!asked) continue;
      const {result, fresh, replayed} = asked;
      if (hasFailed(result.interpretation)) {
        // Many sites have no feed or API. It is their pages that must be readable.
        if (connector === 'site') unread.set(input.params.url || input.website || '', result.interpretation.reason);
        if (!readsSites(connector)) silent.add(CATALOGUE[connector].label);
        if (connector !== 'wordpress') suspect.push(...replayed);
        continue;
      }
      read++;
      const job = {fire, pack, step, sheet, record};
      const dating = {errand: errandFor(visit), reuse, dates};
      const refined = await refineArticles(job, result.interpretation, attempt, dating);
      const isHomepage = connector === 'site' && !input.params.url;
      const interpretation = {...refined, items: refined.items.filter(item => !(isHomepage && isStandingPage(item)))};
      await goOn(visit);
      const keys = interpretation.items.map(findingKey).filter(key => !known.has(key));
      if (keys.length > 0) await inTransaction(services, work => storeFind(work, job, {...result, interpretation}));
      for (const key of keys) known.add(key);
      for (const [url, reply] of fresh) {
        pages.set(url, reply);
        if (keys.length > 0) withNews.add(url);
      }
    }
  }

  for (const [url, reply] of pages) await reads.keep(url, reply, withNews.has(url) || !(await reads.head(url)));
  // A kept page may point at a feed that has moved, so it is read whole next time.
  await reads.forget(suspect);
  if (unread.size === 0) await reads.forgetOthers();
  if (memory.newsPage && unread.has(memory.newsPage.url)) memory.newsPage = undefined;
  const remembered = jsonb(sql, {...memory, dates: unread.size === 0 ? dates.now : {...dates.earlier, ...dates.now}});
  await sql`update record_checks set memory = ${remembered} where record_id = ${record.id} and memory <> ${remembered}`;
  return {read, problems: [...unread].map(([url, reason]) => ({url, reason})), silent: [...silent]};
}
