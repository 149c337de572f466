import {type ReactNode, useState} from 'react';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {Alias} from '../../../zero-schema/sheets/duplicates/alias.ts';
import {listAliases, separateRecord} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved, useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {columnName} from '../filters/condition-words.ts';
import {Receipt} from '../history/receipt.tsx';
import {useSheet} from '../records/sheet-context.ts';

const STATE_WORDS = {pending: 'Pending', canonical: 'Accepted', context: 'Context', discarded: 'Discarded'};

function Folded({summary, children}: {summary: string; children: ReactNode[]}): ReactNode {
  return (
    children.length > 0 && (
      <details>
        <summary>{summary}</summary>
        <ul className="stack tight">{children}</ul>
      </details>
    )
  );
}

function AliasCard({alias, kept}: {alias: Alias; kept: SheetRecord}): ReactNode {
  const {sheet, columns, packs, readOnly} = useSheet();
  const {act} = useVerbs();
  const nameOf = useNameOf();
  const [fireId, setFireId] = useState<string>();
  const packName = (packKey: string): string => packs.find(({key}) => key === packKey)?.name ?? packKey;
  const differing = columns.filter(({id}) => cellText(alias, id) && cellText(alias, id) !== cellText(kept, id));
  return (
    <li className="card stack tight alias">
      <strong>{cellText(alias, sheet.nameColumnId) || 'An unnamed record'}</strong>
      {differing.map(({id, name}) => (
        <div key={id} className="row">
          <span className="grow">
            <span className="muted">{name}</span> {cellText(alias, id)}
          </span>
          {readOnly === null && (
            <Button
              aria-label={`Use this ${name}`}
              onClick={() => act(setCell, {recordId: kept.id, columnId: id, text: cellText(alias, id)})}
            >
              Use
            </Button>
          )}
        </div>
      ))}
      <Folded summary={counted(alias.items.length, 'item')}>
        {alias.items.map(({id, packKey, url, title, state}) => (
          <li key={id}>
            <Chip tone={state === 'canonical' ? 'green' : 'grey'}>{STATE_WORDS[state]}</Chip>{' '}
            <OutsideLink url={url}>{title || url}</OutsideLink> <span className="muted">for {packName(packKey)}</span>
          </li>
        ))}
      </Folded>
      <Folded summary={counted(alias.fires.length, 'fire')}>
        {alias.fires.map(({id, connector, packKey, at}) => (
          <li key={id}>
            {CATALOGUE[connector].label} for {packName(packKey)}, <Ago time={at} />{' '}
            <button type="button" className="link" onClick={() => setFireId(id)}>
              Receipt
            </button>
          </li>
        ))}
      </Folded>
      {fireId && (
        <Dialog title="Receipt" width={720} onClose={() => setFireId(undefined)}>
          <Receipt fireId={fireId} />
        </Dialog>
      )}
      <Folded summary={counted(alias.comments.length, 'comment')}>
        {alias.comments.map(({id, userId, text}) => (
          <li key={id}>
            <strong>{nameOf(userId)}</strong> {text}
          </li>
        ))}
      </Folded>
      <Folded summary="History">
        {alias.history.map(({id, userId, summary, at, cells}) => (
          <li key={id}>
            {nameOf(userId)} {summary}, <Ago time={at} />
            <div className="muted">
              {cells
                .map(cell => `${columnName(columns, cell.columnId)}: ${cell.before || '—'} → ${cell.after || '—'}`)
                .join('\n')}
            </div>
          </li>
        ))}
      </Folded>
      {readOnly === null && (
        <Button onClick={() => act(separateRecord, {recordId: alias.id})}>Make it a record of its own again</Button>
      )}
    </li>
  );
}

export function MergedRecords({record}: {record: SheetRecord}): ReactNode {
  // Any merge or separation changes the number of records, and the server knows of it once nothing is unsaved.
  const size = useStore(useSheet().store.size);
  const isSaved = useSelected(unsaved, count => count === 0);
  const {result, problem} = useRead(listAliases, isSaved ? {recordId: record.id} : null, size);
  if (!result?.aliases.length) return <Problem>{problem}</Problem>;
  return (
    <section className="stack tight">
      <h3>Merged into this record</h3>
      <ul className="stack tight">
        {result.aliases.map(alias => (
          <AliasCard key={alias.id} alias={alias} kept={record} />
        ))}
      </ul>
    </section>
  );
}
