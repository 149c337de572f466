import {type ReactNode, useMemo, useState} from 'react';
import {compileFilter} from '../../zero-schema/filters/evaluate.ts';
import {useCommands} from '../commands/commands.ts';
import {useCount, useSheet} from '../sheet/sheet-context.ts';
import {useViewState} from '../sheet/view-state.ts';
import {post, saveDownload} from '../sync/api.ts';
import {Button} from '../ui/button.tsx';
import {Dialog} from '../ui/dialog.tsx';
import {Choice, Problem} from '../ui/field.tsx';
import {plural} from '../ui/format.ts';
import {useStore} from '../ui/store.ts';
import {useTask} from '../ui/use-task.ts';

function ExportDialog({onClose}: {onClose(): void}): ReactNode {
  const open = useSheet();
  const {sheet, columns, store} = open;
  const [{filter}] = useViewState();
  const {busy, problem, attempt} = useTask();
  const [leftOut, setLeftOut] = useState<ReadonlySet<string>>(new Set());
  const [filtered, setFiltered] = useState(filter.length > 0);
  const matching = useCount(useMemo(() => compileFilter(filter, open), [filter, open]));
  const total = useStore(store.size);
  const columnIds = columns.map(({id}) => id).filter(id => !leftOut.has(id));

  async function download(): Promise<void> {
    await saveDownload(await post(`/sheets/${sheet.id}/export`, {columnIds, filter: filtered ? filter : []}));
    onClose();
  }

  return (
    <Dialog title="Export" onClose={onClose}>
      <fieldset className="stack tight">
        <legend>Rows</legend>
        <Choice type="radio" name="rows" checked={!filtered} onChange={() => setFiltered(false)}>
          All {plural(total, 'record')}
        </Choice>
        <Choice
          type="radio"
          name="rows"
          checked={filtered}
          disabled={filter.length === 0}
          onChange={() => setFiltered(true)}
        >
          The {plural(matching, 'record')} in the filter
        </Choice>
      </fieldset>
      <fieldset className="stack tight">
        <legend>Columns</legend>
        {columns.map(({id, name}) => (
          <Choice
            key={id}
            checked={!leftOut.has(id)}
            onChange={() => setLeftOut(leftOut.symmetricDifference(new Set([id])))}
          >
            {name}
          </Choice>
        ))}
      </fieldset>
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button look="primary" disabled={busy || columnIds.length === 0} onClick={() => attempt(download)}>
          Download CSV
        </Button>
      </div>
    </Dialog>
  );
}

export function ExportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useCommands([{label: 'Export', group: 'Sheet', keys: ['mod+e'], run: () => setOpen(true)}]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Export</Button>
      {open && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
