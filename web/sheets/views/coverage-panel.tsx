import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {useStore} from '../../core/widgets/store.ts';
import {useCondition} from '../filters/use-condition.ts';
import {useSheet} from '../records/sheet-context.ts';
import {countWords, useCount} from '../records/use-count.ts';
import {SidePanel, sidePanel} from './side-panel.tsx';

function CoverageBar({column: {id, name}}: {column: Column}): ReactNode {
  const total = useStore(useSheet().store.size);
  const filled = useCount([{kind: 'filled', columnId: id}]);
  const missing = useCount([{kind: 'missing', columnId: id}]);
  const noData = filled === undefined || missing === undefined ? 0 : Math.max(0, total - filled - missing);
  const [chosen, choose] = useCondition(['missing', 'filled'], id);
  const part = (kind: 'missing' | 'filled', count = 0): ReactNode =>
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
          {countWords(filled)} filled{noData > 0 && ` · ${figure(noData)} no data`}
          {!!missing && ` · ${figure(missing)} missing`}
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
