import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {mergeWords} from '../../../zero-schema/sheets/duplicates/merge-words.ts';
import {listDuplicates, mergeRecords} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {Working} from '../../core/widgets/working.tsx';
import {useRows, useSheet} from '../records/sheet-context.ts';
import {GroupCard} from './duplicate-group.tsx';

const GROUPS_SHOWN = 20;
const RECORDS_SHOWN = 20;

export function DuplicatesDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet, store} = useSheet();
  const {call} = useVerbs();
  const {problem, attempt} = useTask();
  const [merges, setMerges] = useState(0);
  const [skipped, setSkipped] = useState<string[]>([]);
  const found = useRead(listDuplicates, {sheetId: sheet.id}, merges);
  const listed = (found.result?.groups ?? [])
    .map(({reason, recordIds}) => ({key: recordIds.join(), reason, recordIds}))
    .filter(({key}) => !skipped.includes(key))
    // A merged record leaves the store at once, and its group with it.
    .map(group => ({...group, recordIds: group.recordIds.filter(id => !store.lacks(id)).slice(0, RECORDS_SHOWN)}))
    .filter(({recordIds}) => recordIds.length > 1);
  useRows(
    found.result?.groups
      .slice(0, GROUPS_SHOWN + skipped.length)
      .flatMap(({recordIds}) => recordIds.slice(0, 2 * RECORDS_SHOWN)) ?? [],
  );
  const groups = listed
    .map(({recordIds, ...group}) => ({...group, records: recordIds.flatMap(id => store.get(id)?.record ?? [])}))
    .filter(({records}) => records.length > 1);
  const left = listed.length + (found.result ? found.result.total - found.result.groups.length : 0);

  async function merge(kept: SheetRecord, aliases: SheetRecord[]): Promise<void> {
    await call(mergeRecords, {recordId: kept.id, aliasIds: aliases.map(({id}) => id)});
    setMerges(count => count + 1);
    tell(`Merged ${mergeWords(sheet, kept, aliases)}. Undo takes it back.`);
  }
  function summary(): ReactNode {
    if (!sheet.nameColumnId && !sheet.websiteColumnId) return 'This sheet has no name or website column to compare.';
    if (!found.result) return <Working share={found.share}>Comparing names and websites…</Working>;
    if (left === 0) return skipped.length + merges > 0 ? 'No more duplicates.' : 'No duplicates found.';
    return `${counted(left, 'group')} to look at${left > GROUPS_SHOWN ? `, of which the first ${figure(GROUPS_SHOWN)} are here` : ''}.`;
  }
  return (
    <Dialog title="Duplicates" width={920} onClose={onClose}>
      <p role="status">{summary()}</p>
      {left > 0 && (
        <p className="muted">
          The record you keep has its empty cells filled from the others, but for any that somebody cleared. Their
          values, items and history stay with it, under “Comments and merged records” in its menu.
        </p>
      )}
      <Problem>{problem ?? found.problem}</Problem>
      <ul className="stack">
        {groups.slice(0, GROUPS_SHOWN).map(({key, ...group}) => (
          <GroupCard
            key={key}
            {...group}
            onMerge={(kept, aliases) => attempt(() => merge(kept, aliases))}
            onSkip={() => setSkipped([...skipped, key])}
          />
        ))}
      </ul>
    </Dialog>
  );
}
