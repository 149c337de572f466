import '../../enrich/fires/fires.css';
import './profiles.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {FireAgain} from '../../enrich/fires/fire-again.tsx';
import {Inspector} from '../../enrich/fires/inspector.tsx';
import {firstPack, type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {StepChip} from '../../enrich/fires/status-cell.tsx';
import {useBlockKeys} from '../../enrich/fires/use-block-keys.ts';
import type {BlockProps} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {RunControls} from '../entity-pulse/run-controls.tsx';
import {ProfileLine, useShownCandidate} from './profile-line.tsx';
import {awaitsReview, isWanted, nextRound, platformsOf, useFireRow} from './profile-row.ts';

export function ProfileBlock({row, open}: BlockProps): ReactNode {
  const sheet = useSheet();
  const {view, readOnly} = sheet;
  const block = useBlockKeys(row.id);
  const fireRow = useFireRow();
  const platforms = platformsOf(sheet, row);
  const place = Math.max(
    0,
    platforms.findIndex(({pack}) => pack.key === open.packKey),
  );
  const at = platforms[place] ?? packRow(sheet, firstPack(sheet), row);
  const {item} = useShownCandidate(at);
  const [fires] = useQuery(queries.fires.history({recordId: row.id, packKey: at.pack.key}));
  const inRun = fires.filter(({runId}) => runId === at.state.runId);
  const fire =
    inRun.find(({stepId}) => stepId === open.stepId) ?? inRun.find(({id}) => id === item?.fireId) ?? inRun[0];

  function select(other: PackRow | undefined): void {
    if (other && other !== at) view.open.set({recordId: row.id, packKey: other.pack.key, tab: open.tab});
  }
  const isHere = useSelected(view.cursor, cursor => cursor?.recordId === row.id);
  const move = (label: string, key: string, to: PackRow | undefined) => ({
    label,
    group: 'In an open row',
    keys: [key],
    disabled: !isHere || !to,
    run: () => select(to),
  });
  useCommands(
    [move('Next platform', 'j', platforms[place + 1]), move('Previous platform', 'k', platforms[place - 1])],
    {priority: 1},
  );

  const {due, credits} = nextRound(platforms);
  const asked = new Set(due.flatMap(({next}) => (next ? stepLabel(next) : [])));
  const rest = [...platforms.slice(place + 1), ...platforms.slice(0, place)];
  return (
    <div className="results profiles" ref={block}>
      <div className="stack results-main">
        <div className="row results-head">
          <strong>{platforms.filter(awaitsReview).length} to review</strong>
          <span className="muted grow">
            {platforms.filter(each => !isWanted(each)).length} of {platforms.length} settled
          </span>
          <FireAgain at={at} fire={fire} />
          <RunControls recordId={row.id} pack={at.pack} state={at.state} />
        </div>
        <ul className="card candidates" aria-label="Profiles">
          {platforms.map(each => (
            <ProfileLine
              key={`${row.id} ${each.pack.key}`}
              at={each}
              isSelected={each === at}
              onSelect={() => select(each)}
              onSettled={() => select(rest.find(awaitsReview))}
            />
          ))}
        </ul>
        <div className="row results-actions">
          {due.length > 0 && (
            <Button
              hint={credits === 0 ? 'F' : undefined}
              disabled={readOnly !== null}
              onClick={() => fireRow(row, credits > 0)}
            >
              Try {[...asked].join(' and ')} for {counted(due.length, 'platform')}, {costWords(credits)}
            </Button>
          )}
          <span className="grow" />
          <span className="muted">{at.pack.name}:</span>
          {at.pack.steps.map(step => (
            <StepChip key={step.id} at={at} step={step} named />
          ))}
        </div>
      </div>
      <Inspector at={at} open={open} unread fires={fires} fire={fire} candidate={item} />
    </div>
  );
}
