import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {obstacleTo, stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField} from '../../core/widgets/field.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {FireChip} from '../fires/fire-history.tsx';
import {packRow} from '../fires/pack-row.ts';

/** It outlives a record, since people try the same pack on one after another. */
const chosenKey = new Store<string | undefined>(undefined);

function PackSteps({row, pack}: {row: Row; pack: Pack}): ReactNode {
  const sheet = useSheet();
  const linkTo = useStepLink();
  const {act} = useVerbs();
  const aim = {recordId: row.id, packKey: pack.key};
  const [fires] = useQuery(queries.fires.history(aim));
  const {subject} = packRow(sheet, pack, row);
  return pack.steps.map(step => {
    const last = fires.find(({stepId}) => stepId === step.id);
    const obstacle = obstacleTo(pack, step, subject, sheet.setup);
    function open(): void {
      sheet.view.open.set({...aim, stepId: step.id});
      sheet.view.goTo(row.id);
    }
    return (
      <div key={step.id} className="row">
        <Button
          disabled={sheet.readOnly !== null || obstacle !== null}
          onClick={() => isLive(last?.status) || act(startFire, {...aim, stepId: step.id})}
        >
          Fire {stepLabel(step)}, {costWords(stepCredits(step))}
        </Button>
        {last ? <FireChip fire={last} /> : <span className="muted clip">{obstacle?.message}</span>}
        {last && (
          <Link href={linkTo('', bundleKeyOf(pack))} onClick={open}>
            Results
          </Link>
        )}
      </div>
    );
  });
}

/** Any pack's connectors on the record in hand, for when a model's answer is not enough. */
export function ConnectorPalette({row}: {row: Row}): ReactNode {
  const packs = useSheet().packs.filter(pack => !isPromptPack(pack));
  const key = useStore(chosenKey);
  const pack = packs.find(each => each.key === key) ?? packs[0];
  if (!pack) return null;
  const options = packs.map(each => ({value: each.key, label: each.name}));
  return (
    <div className="stack tight">
      <SelectField label="Find" value={pack.key} options={options} onChange={to => chosenKey.set(to)} />
      <PackSteps row={row} pack={pack} />
    </div>
  );
}
