import {shortUrl, urlKey} from '../../zero-schema/core/links/url-key.ts';
import {getPool, getSources, nameOf} from '../../zero-schema/sources/lookups.ts';
import type {Audience, DraftProblem} from '../../zero-schema/sources/model.ts';
import type {DraftReport} from '../../zero-schema/sources/output-verbs.ts';
import {inCorpus, type Source} from '../../zero-schema/sources/source.ts';
import {textsOf} from './fetch-source.ts';
import {quoteFinder} from './quotes.ts';
import {type Citation, type Quotation, readDraft} from './read-draft.ts';
import type {PoolWork} from './reflect.ts';
import {rejectionFlags} from './rejections.ts';

type Fault = Pick<DraftProblem, 'kind' | 'message'>;

/** An address says more than an id, so a known id that the draft defines as another page cites that page. */
const sourceCited = (sources: readonly Source[], {url, marker}: Citation): Source | undefined => {
  const matching = sources.filter(({key, citeId}) => (url ? key === urlKey(url) : citeId === marker));
  return matching.find(inCorpus) ?? matching[0];
};

function faultOfSource(source: Source, audience: Audience): Fault | undefined {
  const {status, decision, verdict, reason, stale} = source;
  const name = nameOf(source);
  if (status === 'rejected') {
    return {kind: 'rejected', message: `${name} was rejected${decision?.note ? `: ${decision.note}` : '.'}`};
  }
  if (verdict === 'dead') return {kind: 'dead', message: `${name} is dead. ${reason}`};
  if (!inCorpus(source)) {
    const why = stale
      ? 'its address has changed'
      : status === 'promoted'
        ? `it is now ${verdict}`
        : 'nobody has added it to the corpus';
    return {kind: 'outside', message: `${name} is in the pool but not in the corpus: ${why}.`};
  }
  const isBarred = audience === 'external' && source.sensitivity === 'internal_only';
  return isBarred ? {kind: 'internal', message: `${name} is for internal use only.`} : undefined;
}

function faultOfStranger({url, text}: Citation, flags: Map<string, string>): Fault {
  if (!url) return {kind: 'unknown', message: `${text} names no source.`};
  const flag = flags.get(urlKey(url));
  return flag ? {kind: 'rejected', message: flag} : {kind: 'outside', message: `${shortUrl(url)} is not in this pool.`};
}

export async function checkText(
  work: PoolWork,
  sheetId: string,
  text: string,
  audience: Audience,
): Promise<DraftReport> {
  await getPool(work, sheetId);
  const sources = await getSources(work, sheetId);
  const flags = await rejectionFlags(work.sql, work.actor.workspaceId);
  const {citations: all, quotations, uncitedFigures} = readDraft(text.replace(/\r\n?/g, '\n'));
  // A list entry is reported where its marker is used, and in the list only if it is never used.
  const used = new Set(all.flatMap(({marker, url}) => (marker && url ? url : [])));
  const citations = all.filter(each => each.marker || !(each.isListed && used.has(each.url ?? '')));
  const citedBy = ({citations}: Quotation): Source[] => citations.flatMap(each => sourceCited(sources, each) ?? []);
  const texts = await textsOf(work.sql, quotations.flatMap(citedBy));
  const finders = new Map([...texts].map(([id, whole]) => [id, quoteFinder(whole)]));

  function faultOfQuotation(quotation: Quotation): Fault | undefined {
    if (quotation.citations.length === 0) return {kind: 'quote-uncited', message: 'This quotation cites no source.'};
    const readable = citedBy(quotation).filter(({id}) => finders.has(id));
    const matches = readable.flatMap(({id}) => finders.get(id)?.(quotation.text) ?? []);
    if (matches.some(({changes}) => !changes)) return undefined;
    const match = matches.find(({mayMislead}) => !mayMislead) ?? matches[0];
    if (match?.mayMislead) {
      return {kind: 'quote-distorted', message: `${match.changes} That holds a negation or a figure.`};
    }
    if (match) return {kind: 'quote-altered', message: match.changes};
    if (readable.length === 0) {
      return {kind: 'quote-unchecked', message: 'Its source has no fetched text to check it against.'};
    }
    return {kind: 'misquoted', message: `These words are not in ${readable.map(nameOf).join(' or ')}.`};
  }

  const findings = [
    ...citations.flatMap(citation => {
      const source = sourceCited(sources, citation);
      const fault = source ? faultOfSource(source, audience) : faultOfStranger(citation, flags);
      return fault ? {...fault, line: citation.line, text: citation.text} : [];
    }),
    ...quotations.flatMap(quotation => {
      const fault = faultOfQuotation(quotation);
      return fault ? {...fault, line: quotation.line, text: `“${quotation.text}”`} : [];
    }),
    ...uncitedFigures.map(
      (sentence): DraftProblem => ({
        ...sentence,
        kind: 'figure-uncited',
        message: 'This gives a figure and cites no source.',
      }),
    ),
  ];
  const distinct = new Map(findings.map(finding => [JSON.stringify(finding), finding]));
  return {
    citations: citations.length,
    quotations: quotations.length,
    findings: [...distinct.values()].sort((a, b) => a.line - b.line),
  };
}
