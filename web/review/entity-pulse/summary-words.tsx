import type {ReactNode} from 'react';
import type {Summary} from '../../../zero-schema/review/triage/items.ts';
import type {Run} from '../../../zero-schema/schema.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Ago} from '../../core/widgets/time.tsx';

export type SummarisedRun = Run & {summaries: readonly Summary[]};

/** A summary with its themes and who wrote it when. `children` follow them. */
export function SummaryWords({summary, children}: {summary: Summary | undefined; children?: ReactNode}): ReactNode {
  return (
    <div className="pulse-summary">
      {summary && <p title={summary.text}>{summary.text}</p>}
      <div className="row">
        <span className="row grow pulse-themes">
          {summary?.themes.map(theme => (
            <Chip key={theme}>{theme}</Chip>
          ))}
        </span>
        {summary && (
          <span className="muted clip" title={summary.problem ?? undefined}>
            {summary.modelId ?? (summary.problem ? 'Extractive: the model failed' : 'Extractive')}
            {summary.layer === 'curated' && ', of kept items'} · <Ago time={summary.createdAt} />
          </span>
        )}
        {children}
      </div>
    </div>
  );
}
