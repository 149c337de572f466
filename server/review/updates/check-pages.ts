import {isSlight} from '../../../connectors/pages/changes/compare.ts';
import {compareWordings} from '../../../connectors/pages/changes/read-wording.ts';
import {shorten} from '../../../connectors/providers/shared/text.ts';
import {shortUrl, urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {PAGE_CHANGES} from '../../../zero-schema/review/updates/packs.ts';
import {cellLines, cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {wordingApart} from '../../enrich/pages/off-thread.ts';
import {rereadPage} from '../../enrich/pages/reread-page.ts';
import {PageReads} from './page-reads.ts';
import {recordChange} from './record-change.ts';
import {errandFor, goOn, type Looked, type Visit} from './visit.ts';

const MOST_PAGES = 20;
const MOST_PASSAGES = 40;
const LONGEST_SENTENCE = 1000;

function watchedPages({check, columns, record}: Visit): string[] {
  const watched = columns.filter(({id}) => check.watchColumnIds.includes(id));
  const links = watched.flatMap(({id}) => cellLines(cellText(record, id))).map(line => parseWebsite(line));
  return [...new Map(links.flatMap(link => (link.kind === 'address' ? [[urlKey(link.url), link.url]] : []))).values()];
}

/** Gives the reason if the page could not be checked. Such a read never becomes the baseline. */
async function checkPage(visit: Visit, reads: PageReads, url: string): Promise<string | undefined> {
  const {attempt, sheet, record, check, reuse} = visit;
  const name = urlKey(url);
  const page = {url, purpose: 'watched page', isSample: sheet.isSample, earlier: await reads.head(name), reuse};
  const read = await rereadPage(attempt, errandFor(visit), page);
  await goOn(visit);
  if (read === 'unchanged') return undefined;
  const {reply, wording, result} = read;
  if (!wording.ok) return wording.reason;
  if (!reply.ok) return reply.message;

  const baseline = await reads.reply(name);
  const before = baseline && (await wordingApart(url, baseline));
  if (!before?.ok) return void (await reads.keep(name, reply, true));
  const compared = compareWordings(before, wording);
  if (compared.outcome === 'unreadable') return compared.reason;
  if (compared.outcome === 'same') return void (await reads.keep(name, reply, false));

  const passages = compared.passages
    .slice(0, MOST_PASSAGES)
    .map(({before, after}) => ({before: shorten(before, LONGEST_SENTENCE), after: shorten(after, LONGEST_SENTENCE)}));
  const item = {
    url,
    title: wording.title || shortUrl(url),
    excerpt: passages.map(({before, after}) => after || before).join(' '),
    confidence: isSlight(passages) ? 40 : 100,
    details: {passages},
  };
  // Together, so that a crash neither loses the change nor reports it twice.
  await inTransaction(attempt.services, async work => {
    await recordChange(work, record, PAGE_CHANGES, {identity: [name, check.id], connector: 'site', result, item});
    await reads.keep(name, reply, true, work.sql);
  });
  return undefined;
}

/** Compares each watched page with its baseline. A page's first read is no change. */
export async function checkPages(visit: Visit): Promise<Looked> {
  const reads = new PageReads(visit, 'watch');
  const urls = watchedPages(visit);
  const looked: Looked = {read: 0, problems: []};
  for (const url of urls.slice(0, MOST_PAGES)) {
    const reason = await checkPage(visit, reads, url);
    if (reason) looked.problems.push({url, reason});
    else looked.read++;
  }
  if (urls.length > MOST_PAGES) {
    looked.problems.push({url: null, reason: `Only the first ${MOST_PAGES} of its ${urls.length} pages are watched.`});
  }
  await reads.forgetOthers();
  return looked;
}
