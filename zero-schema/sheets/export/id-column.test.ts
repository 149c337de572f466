import {expect, test} from 'vitest';
import {idColumnOf} from './id-column.ts';

const sheet = {nameColumnId: 'Name', websiteColumnId: null, targets: {}};
const columns = ['Name', 'Charity no', 'Grant ref'].map(name => ({id: name, name}));

test('the key that a sheet was updated by is its ID, before any header, unless it is the name', () => {
  const ids = [undefined, 'Charity no', 'Name', 'deleted'].map(
    keyColumnId => idColumnOf({sheet, columns, keyColumnId})?.id,
  );
  expect(ids).toEqual(['Grant ref', 'Charity no', 'Grant ref', 'Grant ref']);
});
