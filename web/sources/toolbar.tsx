import {ChevronDown} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import type {Audience} from '../../zero-schema/sources/model.ts';
import {SORT_NAMES} from '../../zero-schema/sources/ranking.ts';
import {isBulkPromotable} from '../../zero-schema/sources/source.ts';
import {promoteSources, sortSources, validateSources} from '../../zero-schema/sources/verbs.ts';
import {useCommands} from '../core/commands/commands.ts';
import {post, saveDownload} from '../core/sync/api.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {messageOf} from '../core/widgets/format.ts';
import {Menu, MenuItem} from '../core/widgets/menu.tsx';
import {complain} from '../core/widgets/toasts.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {countWords, useCount} from '../sheets/records/use-count.ts';
import {useViewState} from '../sheets/records/view-state.ts';
import {ImportDialog} from './import-dialog.tsx';
import {useSources} from './use-sources.ts';

type Segment = {label: string; field?: 'status' | 'verdict'; values: string[]};

const SEGMENTS: Segment[] = [
  {label: 'All', values: []},
  {label: 'To decide', field: 'status', values: ['candidate']},
  {label: 'In corpus', field: 'status', values: ['promoted']},
  {label: 'Unchecked', field: 'verdict', values: ['unchecked', 'stale']},
  {label: 'Dead', field: 'verdict', values: ['dead']},
];

function SegmentButton({label, field, values}: Segment): ReactNode {
  const {sheet} = useSheet();
  const [{filter}, update] = useViewState();
  const columnId = field && fieldColumnId(sheet.id, field);
  const gateIds = [fieldColumnId(sheet.id, 'status'), fieldColumnId(sheet.id, 'verdict')];
  const others = filter.filter(each => each.kind !== 'values' || !gateIds.includes(each.columnId));
  const own = columnId ? [{kind: 'values' as const, columnId, values}] : [];
  const count = useCount(own);
  const isOn = JSON.stringify(filter.filter(each => !others.includes(each))) === JSON.stringify(own);
  return (
    <button type="button" aria-pressed={isOn} onClick={() => update({filter: [...others, ...own]})}>
      {label} {countWords(count)}
    </button>
  );
}

export function PoolFilters(): ReactNode {
  return (
    <fieldset className="segments" aria-label="Show">
      {SEGMENTS.map(segment => (
        <SegmentButton key={segment.label} {...segment} />
      ))}
    </fieldset>
  );
}

export function PoolButtons(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const sheetId = sheet.id;
  const {act} = useVerbs();
  const [adding, setAdding] = useState(false);
  // Named one by one, so that a source verified after the person looked is not promoted unseen.
  const recordIds = useSources()
    .filter(isBulkPromotable)
    .map(({id}) => id);
  const disabled = readOnly !== null;
  const promote = (): unknown => act(promoteSources, {sheetId, recordIds});
  const save = (audience: Audience) => (): Promise<void> =>
    post(`/sheets/${sheetId}/export-sources`, {audience}).then(saveDownload, error => complain(messageOf(error)));
  const inMenu = [
    {label: 'Export the pool as a zip, internal sources too', disabled: false, run: save('internal')},
    {label: 'Export the citable corpus as a zip', disabled: false, run: save('external')},
    {label: 'Check the unchecked again', disabled, run: () => act(validateSources, {sheetId})},
    ...SORT_NAMES.map(by => ({
      label: `Reorder by ${by}, for everyone`,
      disabled,
      run: () => act(sortSources, {sheetId, by}),
    })),
  ];
  useCommands(
    [
      {label: 'Add sources', keys: ['i'], disabled, run: () => setAdding(true)},
      {label: 'Add all that are verified to the corpus', disabled: disabled || recordIds.length === 0, run: promote},
      ...inMenu,
    ].map(command => ({...command, group: 'Source pool'})),
  );
  const trigger = (
    <Button>
      Pool <ChevronDown size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {inMenu.map(({label, disabled, run}) => (
          <MenuItem key={label} disabled={disabled} onSelect={run}>
            {label}
          </MenuItem>
        ))}
      </Menu>
      <Button hint="I" disabled={disabled} onClick={() => setAdding(true)}>
        Add sources
      </Button>
      <Button look="primary" disabled={disabled || recordIds.length === 0} onClick={promote}>
        Add {recordIds.length} verified to corpus
      </Button>
      {adding && <ImportDialog pool={sheet} onClose={() => setAdding(false)} />}
    </>
  );
}
