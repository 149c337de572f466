import {MAX_RECORDS} from '../zero-schema/core/limits.ts';
import {findDuplicates} from '../zero-schema/sheets/duplicates/duplicates.ts';
import {compileFilter, type FilterContext, type FilterRow} from '../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../zero-schema/sheets/filters/filter.ts';
import {sortRows} from '../zero-schema/sheets/filters/sort.ts';

const RUNS = 3;
const WORDS = ['Heron', 'Otter', 'Alder', 'Fondation Héron', 'Moss', 'Fern', 'Wren'];
const OTHER_COLUMNS = Array.from({length: 17}, (_, index) => `other${index}`);

const rows = Array.from({length: MAX_RECORDS}, (_, index) => {
  const scattered = (index * 48_271) % 99_991;
  const cells = {
    name: `${WORDS[scattered % WORDS.length]} Fund ${scattered}`,
    website: `fund${scattered}.example`,
    grants: (scattered % 5000).toLocaleString('en'),
    ...Object.fromEntries(OTHER_COLUMNS.map(id => [id, `${id} ${scattered}`])),
  };
  return {record: {id: String(index), cells, sources: {}}, states: {}};
});
const columns = Object.keys(rows[0]?.record.cells ?? {}).map(id => ({id, type: id === 'grants' ? 'number' : 'text'}));
const context = {columns, packs: []} as unknown as FilterContext;
const matching = (filter: Filter): unknown => (rows as unknown as FilterRow[]).filter(compileFilter(filter, context));
const byName = {columnId: 'name', type: 'text', descending: false} as const;

const JOBS: Record<string, () => unknown> = {
  'Sort by a text column': () => sortRows(rows, [byName]),
  'Sort by a number, then a text': () =>
    sortRows(rows, [{columnId: 'grants', type: 'number', descending: true}, byName]),
  'Filter by a number range': () => matching([{kind: 'range', columnId: 'grants', min: '10', max: '2,000'}]),
  'Search 20 columns': () => matching([{kind: 'search', text: 'heron 123'}]),
  'Find duplicates': () => findDuplicates(rows.map(({record}) => ({id: record.id, ...record.cells}))),
};

for (const [name, job] of Object.entries(JOBS)) {
  const times = Array.from({length: RUNS}, () => {
    const start = process.threadCpuUsage();
    job();
    const {user, system} = process.threadCpuUsage(start);
    return (user + system) / 1000;
  }).sort((a, b) => a - b);
  console.log(`| ${name} | ${Math.round(times[RUNS >> 1] ?? 0)} ms |`);
}
