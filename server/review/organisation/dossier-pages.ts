import {shorten} from '../../../connectors/providers/shared/text.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Fact, FactValue} from '../../../zero-schema/review/organisation/facts.ts';
import {closesWords, dayWords, type Happening, whenWords} from '../../../zero-schema/review/organisation/happening.ts';
import {type Block, type Pairs, paragraph, type Span} from '../documents/document.ts';
import {passageSpans} from '../documents/passage-spans.ts';
import {Citations} from './citations.ts';
import type {Organisation} from './read-organisation.ts';

export type Comment = {authorId: string | null; text: string; createdAt: number};
export type Setting = {now: number; timeZone: string; nameOf(userId: string | null): string};

/** What keeps an ordinary dossier within two pages. */
const MOST = {happenings: 10, lines: 12, passages: 2, characters: 700};

const UNCHECKED: Span = {text: ' (not checked)', style: 'warning'};

function valueSpans(value: FactValue, citations: Citations): Span[] {
  const {text, url, isUnchecked} = value;
  const shown = url ? shortUrl(text) : text;
  const cut = shown.length > MOST.characters ? shorten(shown, MOST.characters) : shown;
  return [{text: cut, url: url ?? undefined}, citations.value(value), ...(isUnchecked ? [UNCHECKED] : [])];
}

function factSpans({values}: Fact, citations: Citations): Span[] {
  const lines = values
    .slice(0, MOST.lines)
    .flatMap(value => [{text: '\n'}, ...valueSpans(value, citations)])
    .slice(1);
  const more = values.length - MOST.lines;
  return more > 0 ? [...lines, {text: `\nAnd ${figure(more)} more.`, style: 'muted'}] : lines;
}

function happeningRow(
  happening: Happening,
  citations: Citations,
  timeZone: string,
  withNote: boolean,
): Pairs['rows'][number] {
  const {title, url, label, origin, seenAt, passages, note, isUnchecked} = happening;
  const about = [label, origin, closesWords(happening), withNote && note && `“${note}”`].filter(Boolean).join(' · ');
  return {
    label: whenWords(happening, timeZone),
    spans: [
      {text: title},
      ...(url ? [citations.page(url, seenAt)] : []),
      ...(isUnchecked ? [UNCHECKED] : []),
      {text: `\n${about}`, style: 'muted'},
      ...passageSpans(passages, MOST.passages),
    ],
  };
}

const section = (label: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [paragraph('label', label), ...blocks] : [];
const pairs = (rows: Pairs['rows']): Block[] => (rows.length > 0 ? [{kind: 'pairs', rows}] : []);

/** One organisation's dossier. Without `comments`, the notes on findings stay out too. */
export function dossierPages(
  {name, summary, facts, happenings}: Organisation,
  comments: readonly Comment[] | null,
  {now, timeZone, nameOf}: Setting,
): Block[] {
  const citations = new Citations(timeZone, nameOf);
  const filled = (...sections: Fact['section'][]): Fact[] =>
    sections.flatMap(each => facts.filter(fact => fact.section === each && fact.values.length > 0));
  const factRows = (...sections: Fact['section'][]): Block[] =>
    pairs(filled(...sections).map(fact => ({label: fact.name, spans: factSpans(fact, citations)})));
  const earlier = happenings.length - MOST.happenings;
  const body = [
    ...filled('description').map(fact => paragraph('text', ...factSpans(fact, citations))),
    ...section(
      'Summary',
      summary.split(/\n\s*\n/).flatMap(text => (text.trim() ? paragraph('text', text.trim()) : [])),
    ),
    ...section('Facts', factRows('facts', 'profiles')),
    ...section('People', factRows('people')),
    ...section('Stories and changes', [
      ...pairs(
        happenings.slice(0, MOST.happenings).map(each => happeningRow(each, citations, timeZone, comments !== null)),
      ),
      ...(earlier > 0 ? [paragraph('small', `And ${counted(earlier, 'earlier one')}.`)] : []),
    ]),
    ...section(
      'Comments',
      pairs(
        (comments ?? []).map(({authorId, text, createdAt}) => ({
          label: dayWords(createdAt, timeZone),
          spans: [{text: `${nameOf(authorId)}: `, style: 'strong'}, {text}],
        })),
      ),
    ),
  ];
  const isMarked = body
    .flatMap((block): {spans: Span[]}[] => ('rows' in block ? block.rows : [block]))
    .some(({spans}) => spans.includes(UNCHECKED));
  const legend = isMarked
    ? ' · What is marked “not checked” was found by a machine, and no person has looked at it.'
    : '';
  return [
    paragraph('title', name),
    paragraph('small', `Dossier of ${dayWords(now, timeZone)}${legend}`),
    ...body,
    ...section('Sources', citations.blocks()),
  ];
}
