import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {type Entry, isKept, summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {readRun} from '../../../zero-schema/review/triage/run-verbs.ts';
import {inOrder} from '../../../zero-schema/review/triage/views.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {dateTime} from '../../core/widgets/format.ts';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useIsCursorOn} from '../triage/decision-keys.tsx';
import {DecisionChip, Scores, StoryWords} from '../triage/review-line.tsx';
import {ReviewList} from '../triage/review-list.tsx';
import {type SummarisedRun, SummaryWords} from './summary-words.tsx';
import {useFireBundle} from './use-fire-bundle.ts';
import type {TriageList} from './use-triage-list.ts';
import {listMoves} from './use-triage-list.ts';

type Props = {at: PackRow; run: SummarisedRun; list: TriageList; children: ReactNode};

const byFinding = <Each extends Entry>(items: readonly Each[] = []): Each[] =>
  inOrder([...new Map(items.map(item => [item.findingId, {...item, id: item.findingId}])).values()], 'best');

/** A run that can no longer change: what was found beside what people made of it. */
export function ClosedRun({at, run, list, children}: Props): ReactNode {
  const {row, pack, state} = at;
  const {readOnly} = useSheet();
  const nameOf = useNameOf();
  const fire = useFireBundle();
  const {selected, select} = list;
  const {result, problem} = useRead(readRun, {runId: run.id});
  const shown = byFinding(result?.raw.filter(({copyOf}) => copyOf === null));
  const decided = byFinding(result?.decided);
  const kept = decided.filter(isKept);
  const discarded = decided.filter(({finding}) => finding.state === 'discarded');
  const final = run.finalizedAt === null ? 'As it stands now' : 'Final';
  const disabled = !useIsCursorOn(row.id) || shown.length === 0;
  const open = {label: 'Open the page', keys: ['o'], run: () => selected && openOutside(selected.url)};
  useCommands(
    [...listMoves(shown, list), open].map(command => ({...command, group: 'In an open row', disabled})),
    {priority: 1},
  );
  const words = (item: Entry): ReactNode => (
    <StoryWords item={item} copies={list.copiesOf(item.id)} onSelect={() => select(item.id)} />
  );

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
        <Problem>{problem}</Problem>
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
        <ReviewList
          label="Raw"
          items={shown}
          selectedId={selected?.id}
          line={item => (
            <>
              <span className="pulse-scores">
                <Scores item={item} />
              </span>
              {words(item)}
            </>
          )}
        />
        <div className="pulse-strip">
          <h3>
            {final}: {kept.length} kept, {discarded.length} discarded
          </h3>
          <SummaryWords summary={summaryOf(run.summaries, 'curated')} />
        </div>
        <ReviewList
          label={final}
          items={[...kept, ...discarded]}
          selectedId={selected?.id}
          line={item => (
            <>
              {words(item)}
              <DecisionChip item={item} at={at} />
            </>
          )}
        />
      </div>
    </>
  );
}
