import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {destinationOf} from '../../../zero-schema/sheets/export/format.ts';
import type {ExportDefinition} from '../../../zero-schema/sheets/export/request.ts';
import {previewExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {Working} from '../../core/widgets/working.tsx';
import {ChangeTable} from '../records/change-table.tsx';
import {useSheet} from '../records/sheet-context.ts';

/** What the file will hold, and anything that its format does to a value. */
export function ExportSummary({definition, savedId}: {definition: ExportDefinition; savedId?: string}): ReactNode {
  const {columnIds, filter, provenance, changedOnly, changedCells} = definition;
  const {result, problem, share} = useRead(previewExport, {
    sheetId: useSheet().sheet.id,
    profileId: savedId,
    ...{columnIds, filter, provenance, changedOnly, changedCells},
    sort: changedOnly ? definition.sort : undefined,
  });
  if (problem) return <Problem>{problem}</Problem>;
  if (!result || share !== undefined) return <Working share={share}>Counting…</Working>;
  const {rows, marked, tooLong, cleared, changes} = result;
  const destination = destinationOf(definition);
  const notes = [
    changedCells && rows > 0 && 'Other cells are left empty, except those that say which record it is.',
    changedCells &&
      cleared > 0 &&
      `Cleared here: ${counted(cleared, 'cell')}. A CRM that skips empty cells will keep the old value.`,
    destination === 'unknown' &&
      (marked > 0 ? `An apostrophe goes into ${counted(marked, 'cell')}.` : 'No cell needs marking.'),
    destination === 'spreadsheet' &&
      tooLong > 0 &&
      `Too long for Excel, and so cut: ${counted(tooLong, 'cell')}. A CSV keeps all of the text.`,
  ];
  return (
    <>
      <p role="status">
        <strong>
          {counted(rows, 'record')}
          {changes.cells > 0 && `, ${counted(changes.cells, 'changed cell')}`}.
        </strong>{' '}
        <span className="muted">{notes.filter(Boolean).join(' ')}</span>
      </p>
      <ChangeTable changes={changes} />
    </>
  );
}
