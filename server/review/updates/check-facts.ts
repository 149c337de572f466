import type {HttpReply} from '../../../connectors/connector.ts';
import {compareWordings, type Wording} from '../../../connectors/pages/changes/read-wording.ts';
import {isWebUrl, shortUrl, urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {valueKey} from '../../../zero-schema/sheets/fields/values.ts';
import {cellText, type Evidence} from '../../../zero-schema/sheets/records/cell.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {fireInput} from '../../enrich/fires/plan-fire.ts';
import {saysApart, wordingApart} from '../../enrich/pages/off-thread.ts';
import {rereadPage} from '../../enrich/pages/reread-page.ts';
import {askStep, hasFailed} from './ask-step.ts';
import {PageReads} from './page-reads.ts';
import {type NewFact, recordFactChange} from './record-change.ts';
import {unstoredFire} from './store-find.ts';
import {errandFor, goOn, type Looked, type Visit} from './visit.ts';

type Fact = {pack: Pack; columnId: string; text: string; evidence: Evidence};

/** A register's or a service's evidence is no page to read again. */
const FROM_PAGES = ['site', 'model'];
const GONE = [404, 410];
const SURE_ENOUGH = 50;

/** The record's single values that were quoted from a page. */
function factsOf({sheet, columns, packs, record}: Visit): Fact[] {
  return packs.flatMap(pack => {
    const columnId = columns.find(({id}) => id === sheet.targets[pack.key])?.id ?? '';
    const {evidence, connector = ''} = record.sources[columnId] ?? {};
    const text = cellText(record, columnId);
    const isValue = pack.shape === 'single' && fieldOf(pack).holds === 'value' && FROM_PAGES.includes(connector);
    return isValue && text.trim() && evidence && isWebUrl(evidence.url) ? {pack, columnId, text, evidence} : [];
  });
}

/** Why a page that reads well is still no version of the one that was quoted, such as an unknown block page. */
async function whyNoVersion({attempt}: Visit, fact: Fact, reply: HttpReply, now: Wording): Promise<string | undefined> {
  const {url, snapshotId} = fact.evidence;
  const [saved] = await attempt.services.sql<{body: Buffer}[]>`select body from snapshots where id = ${snapshotId}`;
  const before = saved && (await wordingApart(url, {...reply, body: saved.body}));
  const compared = before?.ok ? compareWordings(before, now) : undefined;
  return compared?.outcome === 'unreadable' ? compared.reason : undefined;
}

/** Asks the site afresh about a value whose quote has gone. It gives the reason if the site could not be read. */
async function askAgain(visit: Visit, fact: Fact, isStillNamed: boolean): Promise<string | undefined> {
  const {attempt, sheet, columns, record} = visit;
  const {pack, columnId, text, evidence} = fact;
  const step = pack.steps.find(({connector}) => connector === 'site');
  const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
  const input = step && fireInput({pack, step, subject});
  const fire = input && unstoredFire(record, {packKey: pack.key, stepId: 'site', connector: 'site', input});
  const result = fire && (await askStep(visit, undefined, fire))?.result;
  if (result && hasFailed(result.interpretation)) return result.interpretation.reason;

  const field = fieldOf(pack);
  const values = result?.interpretation.items.filter(({value}) => value) ?? [];
  if (values.some(({value = ''}) => valueKey(field, value) === valueKey(field, text))) return undefined;
  const sure = values.filter(({confidence = 0}) => confidence >= SURE_ENOUGH);
  const best = sure.find(({url}) => urlKey(url) === urlKey(evidence.url)) ?? sure[0];
  if (!best && isStillNamed) return undefined;
  const {url, quote} = best ?? evidence;
  const value = best?.value ?? null;
  const change: NewFact = {record, columnId, value, url, quote, source: shortUrl(url), connector: 'site', result};
  await inTransaction(attempt.services, work => recordFactChange(work, change));
  return undefined;
}

async function checkPage(visit: Visit, reads: PageReads, url: string, facts: Fact[]): Promise<string | undefined> {
  // "Not modified" vouches only for the values that were looked for last time.
  const name = JSON.stringify([url, facts.map(({text, evidence}) => [text, evidence.quote])]);
  const {attempt, sheet, reuse} = visit;
  const page = {url, purpose: 'evidence', isSample: sheet.isSample, earlier: await reads.head(name), reuse};
  const read = await rereadPage(attempt, errandFor(visit), page);
  await goOn(visit);
  if (read === 'unchanged') return undefined;
  const {reply, wording} = read;
  if (!reply.ok) return reply.message;
  const isGone = GONE.includes(reply.status);
  if (!wording.ok && !isGone) return wording.reason;

  const sought = facts.flatMap(({text, evidence}) => [evidence.quote || text, text]);
  const said = isGone ? [] : await saysApart(reply, sought);
  for (const [at, fact] of facts.entries()) {
    if (said[at * 2]) continue;
    const doubt = isGone ? undefined : await whyNoVersion(visit, fact, reply, wording);
    const problem = doubt ?? (await askAgain(visit, fact, said[at * 2 + 1] === true));
    if (problem) return problem;
  }
  if (!isGone) await reads.keep(name, reply, false);
  return undefined;
}

/** Reads again the pages that the record's values were quoted from. No cell is written. */
export async function checkFacts(visit: Visit): Promise<Looked> {
  const reads = new PageReads(visit, 'facts');
  const looked: Looked = {read: 0, problems: []};
  for (const [url, facts] of Map.groupBy(factsOf(visit), ({evidence}) => evidence.url)) {
    const reason = await checkPage(visit, reads, url, facts);
    if (reason) looked.problems.push({url, reason});
    else looked.read++;
  }
  await reads.forgetOthers();
  return looked;
}
