import {fold} from '../../../zero-schema/core/fold.ts';
import {MAX_LISTED_RECORDS} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {searchTest} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {MAX_VALUES} from '../../../zero-schema/sheets/filters/filter.ts';
import {compileMeasure} from '../../../zero-schema/sheets/filters/measure.ts';
import {fillReading, textReading} from '../../../zero-schema/sheets/filters/readings.ts';
import {valuesOf} from '../../../zero-schema/sheets/filters/typed-values.ts';
import {
  type Answers,
  cellsOf,
  type Question,
  type QuestionOf,
  type Stretch,
  type ValueCount,
} from '../../../zero-schema/sheets/records/window.ts';
import {matchingRows} from '../filters/scan-records.ts';
import {readRows} from './read-rows.ts';
import type {SheetIndex} from './sheet-index.ts';
import type {View} from './view.ts';

const MOST_NAMED = 8;
const MOST_CELLS = 2_000_000;
const READ_AT_ONCE = 2000;
/** A larger view is named by its filter, and not record by record. */
const MOST_NAMED_BY_ID = 10_000;

type Asked = {index: SheetIndex; view: View};

function stretchOf({index, view: {shown}}: Asked, {fromId, toId, count}: Stretch): Int32Array {
  if (fromId === undefined) return shown;
  const [from, to] = [fromId, toId ?? fromId].map(id => shown.indexOf(index.slots.of(id) ?? -1)) as [number, number];
  if (from < 0 || to < 0)
    throw new Refusal('conflict', 'The rows have changed since you selected them. Select them again.');
  return shown.subarray(from, count === undefined ? to + 1 : from + count);
}

function idsOf({slots}: SheetIndex, list: ArrayLike<number>): string[] {
  if (list.length > MAX_LISTED_RECORDS) {
    const limit = `That is ${counted(list.length, 'row')}, and a range holds at most ${figure(MAX_LISTED_RECORDS)} for this`;
    throw new Refusal('limit', `${limit}. Select fewer, or use a filter or Export.`);
  }
  return Array.from(list, slot => slots.ids[slot] ?? '');
}

async function cells(asked: Asked, question: QuestionOf<'cells'>): Promise<Answers['cells']> {
  const {index} = asked;
  const {columnIds} = question;
  const ids = idsOf(index, stretchOf(asked, question));
  if (columnIds.length === 0) return ids.map(id => ({id, texts: [], isBlank: true}));
  if (ids.length * columnIds.length > MOST_CELLS) {
    throw new Refusal('limit', `That is more than ${counted(MOST_CELLS, 'cell')}. Select fewer, or use Export.`);
  }
  const found = new Map<string, Answers['cells'][number]>();
  for (let start = 0; start < ids.length; start += READ_AT_ONCE) {
    const some = ids.slice(start, start + READ_AT_ONCE);
    const rows = await matchingRows(index.sql, index.context, [{kind: 'records', ids: some}], [], undefined, columnIds);
    for (const {record} of rows) found.set(record.id, cellsOf(record, columnIds));
  }
  return ids.flatMap(id => found.get(id) ?? []);
}

/** A whole view is its filter, less the rows that match but are held back from it. */
function filter(asked: Asked, stretch: Stretch): Answers['filter'] {
  const {index, view} = asked;
  const slots = stretchOf(asked, stretch);
  if (slots.length < view.shown.length || slots.length <= MOST_NAMED_BY_ID) {
    return [{kind: 'records', ids: idsOf(index, slots)}];
  }
  const ids = idsOf(
    index,
    [...view.held].filter(slot => view.passes(slot)),
  );
  return ids.length > 0 ? [...view.filter, {kind: 'records', ids, not: true}] : view.filter;
}

async function next({index, view}: Asked, {measure, fromId, by}: QuestionOf<'next'>): Promise<Answers['next']> {
  const tally = await index.tally(compileMeasure(measure, index.context));
  const {shown} = view;
  const idAt = (place: number): string | undefined => index.slots.ids[shown[place] ?? -1];
  const from = shown.indexOf(index.slots.of(fromId) ?? -1);
  for (let place = from < 0 && by < 0 ? shown.length - 1 : from + by; place >= 0 && place < shown.length; place += by) {
    if (tally.has(shown[place] ?? -1)) return {id: idAt(place) ?? '', previousId: idAt(place - by) ?? null};
  }
  return null;
}

async function values({index}: Asked, question: QuestionOf<'values'>): Promise<Answers['values']> {
  const {columnId, filter, chosen} = question;
  const type = index.context.columns.find(({id}) => id === columnId)?.type ?? 'text';
  const [passing, [texts = []]] = await Promise.all([
    index.tally(compileMeasure({filter}, index.context)),
    // Whoever lists a column's values may ask next which are missing, and one pass reads both.
    index.read([textReading(columnId), fillReading(columnId)]),
  ]);
  const part = fold(question.part).trim();
  const counts = new Map<string, ValueCount>();
  const matching: ValueCount[] = [];
  await index.inTurns(slots => {
    for (const slot of slots) {
      if (!passing.has(slot)) continue;
      for (const value of valuesOf(type, texts[slot] ?? '')) {
        const entry = counts.get(value) ?? [value, 0];
        if (entry[1]++ > 0) continue;
        counts.set(value, entry);
        if (!part || fold(value).includes(part)) matching.push(entry);
      }
    }
  });
  return {
    distinct: counts.size,
    matching: matching.length,
    commonest: matching.sort((a, b) => b[1] - a[1]).slice(0, MAX_VALUES),
    chosen: chosen.map(value => counts.get(value) ?? [value, 0]),
  };
}

async function named({index}: Asked, {text}: QuestionOf<'named'>): Promise<Answers['named']> {
  const {id, nameColumnId, websiteColumnId} = index.context.sheet;
  const {reading, passes} = searchTest(text, [nameColumnId ?? [], websiteColumnId ?? []].flat());
  const [names = []] = await index.read([reading]);
  const found: number[] = [];
  await index.inTurns(slots => {
    for (const slot of slots) if (found.length < MOST_NAMED && passes(names[slot] ?? '')) found.push(slot);
  });
  return readRows(index.sql, id, idsOf(index, found));
}

export async function answer(asked: Asked, question: Question): Promise<unknown> {
  switch (question.what) {
    case 'cells':
      return cells(asked, question);
    case 'filter':
      return filter(asked, question);
    case 'next':
      return next(asked, question);
    case 'values':
      return values(asked, question);
    case 'named':
      return named(asked, question);
  }
}
