import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {isKept, summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {dateTime} from '../../core/widgets/format.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionChip, ItemWords, Scores} from './item-line.tsx';
import {ItemList, useListKeys} from './item-list.tsx';
import {type SummarisedRun, SummaryWords} from './summary-words.tsx';
import {useFireBundle} from './use-fire-bundle.ts';
import type {TriageList} from './use-triage-list.ts';

type Props = {at: PackRow; run: SummarisedRun; list: TriageList; children: ReactNode};

/** A run that can no longer change: what was found beside what people made of it. */
export function ClosedRun({at: {row, pack, state}, run, list, children}: Props): ReactNode {
  const {readOnly} = useSheet();
  const nameOf = useNameOf();
  const fire = useFireBundle();
  const {shown, selected} = list;
  const kept = shown.filter(isKept);
  const discarded = shown.filter(item => item.finding?.state === 'discarded');
  const final = run.finalizedAt === null ? 'As it was left' : 'Final';
  useListKeys(row.id, list);
  return (
    <>
      <div className="row pulse-strip">
        <Chip tone={run.finalizedAt === null ? 'grey' : 'green'}>Read-only</Chip>
        <span className="grow clip">
          Run {run.number},{' '}
          {run.finalizedAt === null
            ? 'never finalized'
            : `finalized by ${nameOf(run.finalizedBy)}, ${dateTime(run.finalizedAt)}`}
        </span>
        {children}
        {run.id === state.runId && (
          <Button disabled={readOnly !== null} onClick={() => fire(row, pack)}>
            Fire a new run
          </Button>
        )}
      </div>
      <div className="pulse-layers">
        <div className="pulse-strip">
          <h3>Raw: {counted(shown.length, 'item')}</h3>
          <SummaryWords summary={summaryOf(run.summaries, 'raw')} />
        </div>
        <ItemList
          label="Raw"
          items={shown}
          selected={selected}
          line={item => (
            <>
              <span className="pulse-scores">
                <Scores item={item} />
              </span>
              <ItemWords item={item} list={list} />
            </>
          )}
        />
        <div className="pulse-strip">
          <h3>
            {final}: {kept.length} kept, {discarded.length} discarded
          </h3>
          <SummaryWords summary={summaryOf(run.summaries, 'curated')} />
        </div>
        <ItemList
          label={final}
          items={[...kept, ...discarded]}
          selected={selected}
          line={item => (
            <>
              <ItemWords item={item} list={list} />
              <DecisionChip item={item} />
            </>
          )}
        />
      </div>
    </>
  );
}
