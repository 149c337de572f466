import {expect, test} from 'vitest';
import {builtInPack} from '../../../zero-schema/packs.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {SheetProvider} from '../../sheets/records/sheet-provider.tsx';
import {renderScreen, screen, waitFor} from '../../testing/render.tsx';
import {tableFeature} from './feature.ts';
import {FilledCell} from './filled-cell.tsx';

const sheet = {
  id: 'sheet',
  kind: 'list',
  status: 'ready',
  archivedAt: null,
  websiteColumnId: 'site',
  targets: {email: 'mail'},
};
const columns = ['site', 'mail'].map((id, position) => ({
  id,
  sheetId: 'sheet',
  name: id,
  type: 'text',
  position,
  archivedAt: null,
}));
const best = {itemId: 'item', value: 'grants@alder.example', confidence: 90, website: 'https://alder.example/'};
const tried = {...UNTRIED, runId: 'run', website: best.website};
const suggested = {...tried, best, counts: {...UNTRIED.counts, pending: 1}};

function showCell({state = suggested, cells = {}, sources = {}, ...scene} = {}) {
  const record = {
    id: 'alder',
    sheetId: 'sheet',
    position: 1,
    archivedAt: null,
    cells: {site: 'alder.example', ...cells},
    sources,
  };
  const pulseStates = [
    {id: 'alder:email', sheetId: 'sheet', recordId: 'alder', bundleKey: 'email', packs: {email: state}},
  ];
  return renderScreen(
    <SheetProvider sheet={sheet} first={undefined}>
      <FilledCell data={{recordId: 'alder'}} own={columns[1]} role={{}} packs={[builtInPack('email')]} />
    </SheetProvider>,
    {rows: {sheets: [sheet], columns, records: [record], pulseStates}, features: [tableFeature], ...scene},
  );
}

test('a suggestion is accepted from its cell, and comes back if that is refused', async () => {
  const refuse = () => {
    throw new Error('A colleague discarded it first.');
  };
  const {user, calls} = await showCell({answers: {'item.accept': refuse}});
  await user.click(await screen.findByRole('button', {name: 'Accept'}));
  await screen.findByText('A colleague discarded it first.');
  expect(calls).toEqual([{verb: 'item.accept', args: {itemId: 'item', saw: 'pending'}}]);
  await screen.findByRole('button', {name: 'Discard'});
});

test('a viewer sees a suggestion, and cannot decide it', async () => {
  await showCell({role: 'viewer'});
  await screen.findByText(best.value);
  expect(screen.queryByRole('button', {name: 'Accept'})).toBeNull();
});

test.each([
  ['a value is there', {cells: {mail: 'mine@alder.example'}}, 'mine@alder.example'],
  ['the website has been corrected', {cells: {site: 'other.example'}}, '—'],
  ['nothing was found', {state: {...tried, chips: {site: {status: 'not_found'}}}}, 'None found'],
  [
    'the site refused',
    {state: {...tried, chips: {site: {status: 'error', cause: 'blocked', httpStatus: 403}}}},
    '! Blocked 403',
  ],
])('nothing is suggested when %s', async (_, scene, shown) => {
  const {container} = await showCell(scene);
  await waitFor(() => expect(container.firstElementChild?.textContent).toBe(shown));
});

test('a value that a rule accepted says so', async () => {
  await showCell({
    cells: {mail: best.value},
    sources: {mail: {kind: 'accepted', by: 'me', at: 0, rule: 'at least 80'}},
  });
  await screen.findByRole('img', {name: 'Accepted by rule, and not yet checked: at least 80'});
});
