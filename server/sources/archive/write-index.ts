import {counted} from '../../../zero-schema/core/words.ts';
import type {Audience} from '../../../zero-schema/sources/model.ts';
import {sectionsLackingSources} from '../../../zero-schema/sources/ranking.ts';
import {fieldText, inCorpus, type Source} from '../../../zero-schema/sources/source.ts';
import {rankCorpus} from '../corpus.ts';
import {isoTime} from '../describe.ts';
import {escapeLine, markdownLink} from '../markdown-text.ts';
import {textUnder, writeDocument} from './document.ts';
import {HEADINGS, type Snapshot} from './snapshot.ts';

export type Edition = {audience: Audience; now: number};

const list = (lines: string[], none: string): string => lines.map(line => `- ${line}`).join('\n') || none;

function whyLeftOut({status, decision, verdict, reason}: Source): string {
  if (status === 'rejected') return `rejected${decision?.note ? `: ${decision.note}` : '.'}`;
  return status === 'archived' ? 'archived.' : `${verdict}: ${reason}`;
}

/** Sources.md: the ranked corpus for machines, and its story for people. */
export function writeIndex(
  snapshot: Snapshot,
  sources: Source[],
  paths: Map<string, string>,
  {audience, now}: Edition,
): Uint8Array {
  const corpus = rankCorpus(sources, audience);
  const front = {
    mode: 'codified',
    name: snapshot.name,
    audience,
    sample: snapshot.isSample,
    reader: snapshot.reader,
    date_curated_initial: isoTime(snapshot.createdAt),
    date_curated_current: isoTime(now),
    curated_by: snapshot.curators,
    sections: snapshot.sections,
    sources: corpus.map(({source, ranks}) => ({
      id: source.citeId,
      url: source.url,
      title: source.label,
      verdict: source.verdict,
      sections: source.sections,
      rank: Math.min(...ranks.map(({rank}) => rank)),
      ranks,
      sensitivity: source.sensitivity,
      note: fieldText(source.record, 'note'),
      file: paths.get(source.id),
    })),
  };
  const isSetAside = (source: Source): boolean =>
    ['rejected', 'archived'].includes(source.status) || ['dead', 'thin', 'title-swapped'].includes(source.verdict);
  const waiting = sources.filter(source => !inCorpus(source) && !isSetAside(source));
  const isInternal = audience === 'internal';
  return writeDocument(front, [
    `# ${escapeLine(snapshot.name)}`,
    '## How built',
    `Each of the corpus’s ${counted(corpus.length, 'source')} has a verified verdict and was added by a person.`,
    list(
      snapshot.searches.map(({createdAt, provider, query, candidates, picks}) => {
        const found = `${candidates.length} returned, ${picks.length} picked`;
        return `${isoTime(createdAt).slice(0, 10)}, ${escapeLine(provider)}: “${escapeLine(query)}” (${found})`;
      }),
      isInternal ? 'No search or import is on record.' : 'The searches are left out of an external export.',
    ),
    textUnder(HEADINGS.howBuilt, snapshot.howBuilt),
    HEADINGS.rejected,
    list(
      sources
        .filter(isSetAside)
        .map(source => `${markdownLink(source.label, source.url)}, ${escapeLine(whyLeftOut(source))}`),
      isInternal ? 'Nothing has been rejected.' : 'Left out of an external export.',
    ),
    '## Gaps',
    list(
      [
        ...sectionsLackingSources(snapshot.sections, sources).map(name => `No source serves “${escapeLine(name)}”.`),
        ...waiting.map(source => `Undecided: ${markdownLink(source.label, source.url)}, ${source.verdict}`),
      ],
      'No section lacks a source.',
    ),
    textUnder(HEADINGS.gaps, snapshot.gaps),
  ]);
}
