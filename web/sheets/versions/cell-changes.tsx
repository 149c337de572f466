import {type ReactNode, useState} from 'react';
import {CATALOGUE, isConnectorId} from '../../../zero-schema/catalogue.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {
  type CellChange,
  CHANGE_KINDS,
  type ChangeKind,
  type Comparison,
} from '../../../zero-schema/sheets/versions/comparison.ts';
import {compareVersions} from '../../../zero-schema/sheets/versions/verbs.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {Working} from '../../core/widgets/working.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useSheetChanges} from '../records/use-sheet-changes.ts';
import {Pager} from './pager.tsx';

const KIND_WORDS: Record<ChangeKind, string> = {
  accepted: 'Accepted',
  typed: 'Typed',
  model: 'Written by a model',
  repaired: 'Repaired',
  'no-data': 'No data',
  other: 'Other',
  added: 'Added',
  removed: 'Removed',
};

export const cellCount = ({cells}: Comparison): number => Object.values(cells).reduce((sum, count) => sum + count, 0);

export function structureWords({records, columns}: Comparison): string[] {
  return [
    records.added > 0 && `${counted(records.added, 'record')} added`,
    records.removed > 0 && `${counted(records.removed, 'record')} removed`,
    ...columns.added.map(name => `column ${name} added`),
    ...columns.removed.map(name => `column ${name} removed`),
    ...columns.renamed.map(({from, to}) => `column ${from} renamed to ${to}`),
  ].flatMap(words => words || []);
}

function ChangeLine({change: {record, column, kind, before, after, source}}: {change: CellChange}): ReactNode {
  const nameOf = useNameOf();
  const connector = source?.connector && isConnectorId(source.connector) && CATALOGUE[source.connector].label;
  return (
    <tr>
      <th scope="row">{record || 'Unnamed'}</th>
      <td>{column}</td>
      <td>{before ? <del>{before}</del> : <span className="muted">empty</span>}</td>
      <td>{after ? <ins>{after}</ins> : <span className="muted">empty</span>}</td>
      <td className="muted">
        {KIND_WORDS[kind]}
        {source && ` by ${source.rule ? 'rule' : nameOf(source.by)}`}
        {connector && `, from ${connector}`}
      </td>
    </tr>
  );
}

export function CellChanges(sides: {fromVersionId?: string; toVersionId?: string}): ReactNode {
  const {sheet, columns} = useSheet();
  const [{kind, offset}, setPage] = useState<{kind?: ChangeKind; offset: number}>({offset: 0});
  const changes = useSheetChanges();
  const question = {sheetId: sheet.id, ...sides, kind, offset};
  const {result, problem, share} = useRead(compareVersions, question, sides.toVersionId ? null : [changes, columns]);
  if (!result) return problem ? <Problem>{problem}</Problem> : <Working share={share}>Comparing…</Working>;
  const total = cellCount(result);
  const structure = structureWords(result);
  return (
    <>
      <Problem>{problem}</Problem>
      {share !== undefined && <Working share={share}>Comparing…</Working>}
      {structure.length > 0 && <p>Besides cells: {structure.join(', ')}.</p>}
      {total === 0 ? (
        <p className="card padded muted">No cell differs.</p>
      ) : (
        <>
          <fieldset className="segments" aria-label="Kind of change">
            <button type="button" aria-pressed={!kind} onClick={() => setPage({offset: 0})}>
              All {figure(total)}
            </button>
            {CHANGE_KINDS.filter(each => result.cells[each]).map(each => (
              <button
                key={each}
                type="button"
                aria-pressed={kind === each}
                onClick={() => setPage({kind: each, offset: 0})}
              >
                {KIND_WORDS[each]} {figure(result.cells[each] ?? 0)}
              </button>
            ))}
          </fieldset>
          <div className="card">
            <table className="table stacks cell-changes" aria-label="Changed cells">
              <thead>
                <tr>
                  <th>Record</th>
                  <th style={{width: '14%'}}>Column</th>
                  <th>Before</th>
                  <th style={{width: '30%'}}>After</th>
                  <th>How</th>
                </tr>
              </thead>
              <tbody>
                {result.changes.map(change => (
                  <ChangeLine key={`${change.recordId} ${change.columnId}`} change={change} />
                ))}
              </tbody>
            </table>
          </div>
          <Pager
            offset={offset}
            total={kind ? (result.cells[kind] ?? 0) : total}
            onMove={to => setPage({kind, offset: to})}
          />
        </>
      )}
    </>
  );
}
