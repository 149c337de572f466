import {counted} from '../../../zero-schema/core/words.ts';
import type {Digest} from '../../../zero-schema/review/digests/digest.ts';
import {closesWords, dayWords, type Happening, whenWords} from '../../../zero-schema/review/organisation/happening.ts';
import {type Block, type Document, paragraph} from '../documents/document.ts';
import {passageSpans} from '../documents/passage-spans.ts';
import type {DigestEntry} from './select-entries.ts';

const MOST_PASSAGES = 6;

function entryBlock(entry: Happening, timeZone: string): Block {
  const {title, url, label, origin, passages, note} = entry;
  const about = [label, origin, whenWords(entry, timeZone), closesWords(entry)].filter(Boolean).join(' · ');
  return paragraph(
    'text',
    {text: title, url, style: 'strong'},
    {text: `\n${about}`, style: 'muted'},
    ...passageSpans(passages, MOST_PASSAGES),
    ...(note ? [`\nOur note: ${note}`] : []),
  );
}

export function digestDocument(
  {title, introduction, timeZone, createdAt}: Pick<Digest, 'title' | 'introduction' | 'timeZone' | 'createdAt'>,
  entries: readonly DigestEntry[],
): Document {
  const groups = [...Map.groupBy(entries, ({recordId}) => recordId).values()];
  const totals = `${counted(entries.length, 'update')} from ${counted(groups.length, 'organisation')}`;
  const blocks = [
    paragraph('title', title),
    paragraph('small', `${dayWords(createdAt, timeZone)} · ${totals}`),
    ...introduction.split(/\n\s*\n/).flatMap(text => (text.trim() ? paragraph('text', text.trim()) : [])),
    ...groups.flatMap(group => [
      paragraph('heading', group[0]?.organisation ?? ''),
      ...group.map(({entry}) => entryBlock(entry, timeZone)),
    ]),
  ];
  return {title, parts: [blocks]};
}
