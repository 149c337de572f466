import {type ReactNode, useState} from 'react';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {previewUpload} from '../../../zero-schema/sheets/import/verbs.ts';
import {
  type MappedHeader,
  NEW_COLUMN,
  SKIPPED_COLUMN,
  UPDATE_GROUPS,
  type UpdateGroup,
  type UpdatePreview,
} from '../../../zero-schema/sheets/update/preview.ts';
import {previewReimport, reimport} from '../../../zero-schema/sheets/update/verbs.ts';
import {PAGE_SIZE} from '../../../zero-schema/sheets/versions/comparison.ts';
import {askServer} from '../../core/sync/api.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {Working} from '../../core/widgets/working.tsx';
import type {Upload} from '../import/drop-zone.tsx';
import {ReadingNotes, ReadingOptions} from '../import/reading-preview.tsx';
import {useRowsRead} from '../import/use-rows-read.ts';
import {Pager} from '../versions/pager.tsx';
import {ConflictLines} from './conflict-lines.tsx';
import {MappingLines, mappingWords} from './mapping-lines.tsx';
import {ChangeLines, type PairAnswers, PairLines, RowLines} from './row-lines.tsx';
import {useSettlement} from './use-settlement.ts';

type Tab = UpdateGroup | 'columns';

const TABS: Record<Tab, [label: string, meaning: string]> = {
  columns: ['Columns', 'Where each of the file’s columns goes. This is remembered.'],
  new: ['New', 'In the file only. They are added.'],
  changed: ['Changed', 'The file’s values are taken. A blank never erases.'],
  conflicting: ['Conflicts', 'Somebody decided on another value. It stays, unless you choose the file’s.'],
  likely: ['Likely pairs', 'They may be one organisation. Until you say, the row is left out.'],
  paired: ['Recognised', 'Paired, although their keys differ.'],
  missing: ['Missing', 'In the sheet only. They stay: nothing is deleted.'],
  skipped: ['Skipped', 'Their key does not point to one record.'],
};
const ALWAYS_SHOWN: Tab[] = ['new', 'changed', 'conflicting', 'missing'];
const FIRST_SHOWN: UpdateGroup[] = ['likely', 'conflicting', 'changed', 'new', 'skipped'];

type Choices = PairAnswers & {keyColumnId?: string; mapping: MappedHeader[]};
const UNCHOSEN: Choices = {mapping: [], pairs: {}};

const isColumn = (to: string): boolean => to !== NEW_COLUMN && to !== SKIPPED_COLUMN;

function remapped({mapping, keyColumnId, pairs}: Choices, header: string, to: string, was?: string): Choices {
  const others = mapping.filter(each => each.header !== header && !(isColumn(to) && each.to === to));
  return {mapping: [...others, {header, to}], keyColumnId: was === keyColumnId ? undefined : keyColumnId, pairs};
}

function outcomeWords({rows, columns, finished}: ResultOf<typeof reimport>): string {
  if (!finished) return 'The update goes on in the background. Undo stops it and takes it back.';
  if (rows + columns === 0) return 'The file changed nothing.';
  const done = rows > 0 ? `${counted(rows, 'record')} added or changed` : `${counted(columns, 'column')} added`;
  return `Updated: ${done}. Undo takes it back.`;
}

const footWords = ({unchanged, unanswered}: UpdatePreview): string =>
  `${counted(unchanged, 'record')} unchanged${unanswered > 0 ? ` · ${counted(unanswered, 'likely pair')} unanswered, and left out` : ''}`;

export type UpdateFormProps = {sheetId: string; columns: readonly Column[]; upload: Upload; onClose(): void};

export function UpdateForm({sheetId, columns, upload, onClose}: UpdateFormProps): ReactNode {
  const {uploadId} = upload;
  const applying = useWaiting();
  const task = useTask();
  const [options, setOptions] = useState(upload.options);
  const [choices, setChoices] = useState(UNCHOSEN);
  const [place, setPlace] = useState<{tab?: Tab; offset: number}>({offset: 0});
  const file = useRead(previewUpload, {uploadId, options});
  const question = {sheetId, uploadId, options, ...choices, offset: place.tab === 'columns' ? 0 : place.offset};
  const {result: preview, problem, loading, share, again} = useRead(previewReimport, question, columns);
  const settlement = useSettlement(preview);

  const first = preview?.keyColumnId ? FIRST_SHOWN.find(group => preview.groups[group].lines) : undefined;
  const {tab = first ?? 'columns', offset} = place;
  const countOf = (each: Tab): number =>
    (each === 'columns' ? preview?.mapping.length : preview?.groups[each].lines) ?? 0;
  const keys = columns.filter(({id}) => preview?.mapping.some(({to}) => to === id));
  const isBusy = loading || file.loading;
  const rowsRead = useRowsRead(uploadId, file.loading);
  const doing = rowsRead > 0 ? `Reading the file: ${counted(rowsRead, 'row')} so far…` : 'Comparing…';

  async function apply({mapping: shown, keyColumnId, seen}: UpdatePreview): Promise<void> {
    const mapping = shown
      .filter(({header, to}) => isColumn(to) || choices.mapping.some(each => each.header === header))
      .map(({header, to}) => ({header, to}));
    const bound = {...choices, ...settlement.args, mapping, keyColumnId: keyColumnId ?? undefined, seen};
    const applied = applying.wait(waiting => askServer(reimport, {sheetId, uploadId, options, ...bound}, waiting));
    tell(outcomeWords(await applied.catch(again)));
    onClose();
  }

  function linesOf(shown: UpdatePreview): ReactNode {
    if (tab === 'columns') {
      const wentInto = (header: string): string | undefined => shown.mapping.find(each => each.header === header)?.to;
      return (
        <MappingLines
          mapping={shown.mapping.slice(offset, offset + PAGE_SIZE)}
          columns={columns}
          file={file.result}
          onChange={(header, to) => {
            setPlace({tab, offset});
            setChoices(remapped(choices, header, to, wentInto(header)));
          }}
        />
      );
    }
    const listed = {label: TABS[tab][0], lines: shown.groups[tab].examples};
    if (tab === 'conflicting') return <ConflictLines preview={shown} columns={columns} settlement={settlement} />;
    if (tab === 'changed') return <ChangeLines {...listed} />;
    if (tab === 'paired') return <PairLines {...listed} />;
    if (tab !== 'likely') return <RowLines {...listed} />;
    return <PairLines {...listed} answers={choices} onChange={answers => setChoices({...choices, ...answers})} />;
  }

  return (
    <>
      <div className="reading-options update-options">
        <SelectField
          label={`Pair rows with records by${preview?.keyIsRemembered ? ' (as last time)' : ''}`}
          value={choices.keyColumnId ?? preview?.keyColumnId ?? ''}
          options={keys.map(({id, name}) => ({value: id, label: name}))}
          onChange={keyColumnId => {
            setChoices({mapping: choices.mapping, keyColumnId, pairs: {}});
            setPlace({offset: 0});
          }}
        />
        <ReadingOptions
          options={options}
          preview={file.result}
          onChange={next => {
            setOptions(next);
            setChoices(UNCHOSEN);
            setPlace({offset: 0});
          }}
        />
      </div>
      {file.result && !file.problem && <ReadingNotes options={options} preview={file.result} onChange={setOptions} />}
      {preview && !file.problem && (
        <>
          {preview.keyDoubt && <p className="update-doubt">{preview.keyDoubt}</p>}
          <div className="row">
            <fieldset className="segments" aria-label="What to show">
              {(['columns', ...UPDATE_GROUPS] as const)
                .filter(each => each === tab || ALWAYS_SHOWN.includes(each) || countOf(each) > 0)
                .map(each => (
                  <button
                    key={each}
                    type="button"
                    aria-pressed={each === tab}
                    onClick={() => setPlace({tab: each, offset: 0})}
                  >
                    {TABS[each][0]} {figure(countOf(each))}
                  </button>
                ))}
            </fieldset>
          </div>
          <div className="stack tight update-body">
            <p className="muted">{TABS[tab][1]}</p>
            {linesOf(preview)}
            <Pager offset={offset} total={countOf(tab)} onMove={to => setPlace({tab, offset: to})} />
          </div>
          <p className="clip update-mapping" title={mappingWords(preview.mapping, columns)}>
            <span className="muted">Columns · </span>
            {mappingWords(preview.mapping, columns)}
          </p>
          {settlement.hasLapsed && (
            <p className="update-doubt">The conflicts have changed. Answer again for all of them, or for a column.</p>
          )}
        </>
      )}
      <Problem>{file.problem ?? problem ?? preview?.refusal ?? task.problem}</Problem>
      <div className="row">
        <span className="muted grow">
          {isBusy || applying.share !== undefined ? (
            <Working share={share ?? applying.share}>{doing}</Working>
          ) : (
            preview && !problem && footWords(preview)
          )}
        </span>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={!preview || isBusy || problem !== null || preview.refusal !== null || task.busy}
          onClick={() => preview && task.attempt(() => apply(preview))}
        >
          Update the sheet
        </Button>
      </div>
    </>
  );
}
