import {type ReactNode, useCallback} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {hasNoData, isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {useStore} from '../../core/widgets/store.ts';
import {useCondition} from '../filters/use-condition.ts';
import {useCount, useSheet} from '../records/sheet-context.ts';
import {SidePanel, sidePanel} from './side-panel.tsx';

function CoverageBar({column: {id, name}}: {column: Column}): ReactNode {
  const total = useStore(useSheet().store.size);
  const filled = useCount(useCallback(({record}: FilterRow) => isFilled(record, id), [id]));
  const noData = useCount(useCallback(({record}: FilterRow) => hasNoData(record, id), [id]));
  const missing = total - filled - noData;
  const [chosen, choose] = useCondition(['missing', 'filled'], id);
  const part = (kind: 'missing' | 'filled', count: number): ReactNode =>
    count > 0 && (
      <button
        type="button"
        className={kind}
        style={{flexGrow: count}}
        aria-label={`${name}: ${figure(count)} ${kind}`}
        title={`Show the ${figure(count)} ${kind}`}
        aria-pressed={chosen?.kind === kind}
        onClick={() => choose(chosen?.kind === kind ? undefined : {kind, columnId: id})}
      />
    );
  return (
    <li>
      <div className="row">
        <span className="grow clip">{name}</span>
        <span className="muted">
          {figure(filled)} filled{noData > 0 && ` · ${figure(noData)} no data`}
          {missing > 0 && ` · ${figure(missing)} missing`}
        </span>
      </div>
      <div className="coverage-bar">
        {part('filled', filled)}
        {noData > 0 && <span style={{flexGrow: noData}} />}
        {part('missing', missing)}
      </div>
    </li>
  );
}

export function CoveragePanel(): ReactNode {
  const {columns} = useSheet();
  if (useStore(sidePanel) !== 'coverage') return null;
  return (
    <SidePanel label="Coverage">
      <p className="muted">Click the empty part of a bar to see the records that lack a value.</p>
      <ul className="stack">
        {columns.map(column => (
          <CoverageBar key={column.id} column={column} />
        ))}
      </ul>
    </SidePanel>
  );
}
