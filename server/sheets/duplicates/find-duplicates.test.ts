import {expect, test} from 'vitest';
import {findDuplicates} from './find-duplicates.ts';
import {readKeys} from './record-keys.ts';

/** Each record is "name|website". A group comes back as its reason and the places of its records. */
async function groups(...records: string[]) {
  const candidates = records.map((text, index) => {
    const [name = '', website = ''] = text.split('|');
    return {id: String(index), name, website};
  });
  return (await findDuplicates(await readKeys([candidates]))).groups.map(
    ({reason, recordIds}) => `${reason} ${recordIds.join('')}`,
  );
}

test.each([
  ['name-and-website', 'The Heron Trust|heron.example', 'HERON TRUST, Inc.|http://www.Heron.example/index.html'],
  ['name-and-website', 'Reed & Rush e.V.|m.facebook.com/ReedRush/', 'Reed and Rush|facebook.com/reedrush?fbclid=1'],
  ['website', 'Heron Trust|heron.example', 'HT|heron.example/?utm_source=list'],
  ['name', 'Fondation Héron|heron.example', 'Fondation Heron|'],
  ['name', 'Heron Trust|heron.example', 'Heron Trust|heron.example/about'],
  ['name', '白鷺基金|', '白鷺基金|unknown'],
  ['name-only', 'Heron Trust|heron.example', 'Heron Trust|herontrust.example'],
])('%s: %s and %s', async (reason, first, second) => {
  expect(await groups(first, second)).toEqual([`${reason} 01`]);
});

test.each([
  ['Heron Trust|facebook.com/heron', 'Otter Fund|facebook.com/otter'],
  ['Food Bank|facebook.com/northfood', 'Food Bank|facebook.com/southfood'],
  ['Heron Trust|facebook.com', 'Otter Fund|https://www.facebook.com/'],
  ['Heron Trust|funds.example/?id=1', 'Otter Fund|funds.example/?id=2'],
  ['Food Bank|funds.example/?id=1', 'Food Bank|funds.example/?id=2'],
  ['Heron Trust|funds.example/#/heron', 'Otter Fund|funds.example/#/otter'],
  ['Heron Trust|funds.example/heron', 'Otter Fund|funds.example'],
  ['Heron Trust|heron.blogs.example', 'Otter Fund|otter.blogs.example'],
  ['Heron Trust|unknown', 'Heron Fund|unknown'],
  ['N/A|', 'n/a|'],
  ['|', '|'],
])('not duplicates: %s and %s', async (first, second) => {
  expect(await groups(first, second)).toEqual([]);
});

test("an address that many names share is a host's, and only namesakes on it are duplicates", async () => {
  const names = ['Heron', 'Otter', 'Vole', 'Newt', 'Otter'];
  expect(await groups(...names.map(name => `${name} Fund|funds.example`))).toEqual(['name-and-website 14']);
});

test('a shared name and a shared website do not chain into one group', async () => {
  expect(await groups('Heron|a.example', 'Heron|b.example', 'Otter|b.example')).toEqual(['website 12', 'name-only 01']);
});

test('every group is counted, and only the surest are listed, none longer than a merge', async () => {
  const pairs = Array.from({length: 4200}, (_, n) => ({id: `p${n}`, name: `Fund ${n >> 1}`, website: ''}));
  const crowd = Array.from({length: 300}, (_, n) => ({id: `c${n}`, name: 'Heron', website: 'heron.example'}));
  const found = await findDuplicates(await readKeys([pairs, crowd]));
  expect([found.total, found.groups.length]).toEqual([2101, 2000]);
  expect(found.groups.slice(0, 2)).toEqual([
    {reason: 'name-and-website', recordIds: crowd.slice(0, 201).map(({id}) => id)},
    {reason: 'name', recordIds: ['p0', 'p1']},
  ]);
});
