import '../../enrich/fires/fires.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {settingsLink} from '../../enrich/connectors/settings-link.ts';
import {FireAgain} from '../../enrich/fires/fire-again.tsx';
import {Inspector} from '../../enrich/fires/inspector.tsx';
import {fireLabel, NoCandidates} from '../../enrich/fires/no-candidates.tsx';
import {firstPack, packRow} from '../../enrich/fires/pack-row.ts';
import {useBlockKeys} from '../../enrich/fires/use-block-keys.ts';
import {typesInCell, useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {SearchByHand} from '../../enrich/registers/search-by-hand.tsx';
import type {BlockProps} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {CandidateList} from './candidate-list.tsx';
import {OwnLink} from './own-link.tsx';
import {useCandidates} from './use-candidates.ts';

export function ResultBlock({row, open}: BlockProps): ReactNode {
  const sheet = useSheet();
  const {view, readOnly} = sheet;
  const at = packRow(sheet, firstPack(sheet), row);
  const {pack, state, next, stale, binding} = at;
  const {fire, toggleNoData, enterOwn} = useRowActions();
  const [fires] = useQuery(queries.fires.history({recordId: row.id, packKey: pack.key}));
  const candidates = useCandidates(at, open.stepId);
  const {list, selected} = candidates;
  const inRun = fires.filter(({runId}) => runId === state.runId);
  const shownFire =
    inRun.find(({stepId}) => stepId === open.stepId) ??
    fires.find(({id}) => id === selected?.finding.fireId) ??
    inRun[0];

  function show(tab: string | undefined): void {
    view.open.set({...open, tab});
    view.goTo(row.id);
  }
  const block = useBlockKeys(row.id);

  const off = readOnly !== null;
  const unready = pack.steps.filter(({connector}) => setupNeed(connector, sheet.setup));
  const newest = list.at(-1);
  return (
    <div className="results" ref={block}>
      <div className="stack results-main">
        <p className="row results-head">
          <span className="clip">
            <strong>{counted(list.length, 'suggestion')}</strong>{' '}
            <span className="muted">
              {newest && (
                <>
                  from {[...new Set(list.map(item => fireLabel(at, item)))].join(', ')}, <Ago time={newest.createdAt} />
                  ,{' '}
                </>
              )}
              for {pack.name}
            </span>
          </span>
          {stale && <Chip tone="amber">Stale: found for the old website</Chip>}
          <span className="grow" />
          <FireAgain at={at} fire={shownFire} />
        </p>
        {list.length > 0 ? (
          <CandidateList at={at} candidates={candidates} />
        ) : (
          <div className="card stack tight no-candidates">
            <NoCandidates
              at={at}
              fire={shownFire}
              busy={candidates.loading || Object.values(state.chips).some(chip => isLive(chip.status))}
            />
          </div>
        )}
        {open.tab === 'link' && !off ? (
          <OwnLink at={at} onClose={() => show(undefined)} />
        ) : (
          <div className="row results-actions">
            {next && (
              <Button hint="F" disabled={off} onClick={() => fire(at)}>
                Try {stepLabel(next)}, {costWords(stepCredits(next))}
              </Button>
            )}
            <SearchByHand at={at} />
            <Button hint="V" disabled={off} onClick={() => enterOwn(at)}>
              {typesInCell(sheet, at) ? 'Type a value' : 'Paste a link'}
            </Button>
            <Button hint="N" disabled={off} onClick={() => toggleNoData(at)}>
              {hasNoData(row.record, binding.target?.id) ? 'Take the “no data” mark away' : `Has no ${pack.noun}`}
            </Button>
            {sheet.isFocused && (
              <Button hint="E" onClick={() => show('fields')}>
                All fields
              </Button>
            )}
            {sheet.unfolded === pack && unready[0] && (
              <Link
                className="muted clip"
                href={settingsLink(unready[0].connector)}
                title={unready.map(stepLabel).join(', ')}
              >
                {counted(unready.length, 'connector needs', 'connectors need')} setup
              </Link>
            )}
          </div>
        )}
      </div>
      <Inspector at={at} open={open} fires={fires} fire={shownFire} candidate={selected} />
    </div>
  );
}
