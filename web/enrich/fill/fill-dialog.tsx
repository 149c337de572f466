import type {ReactNode} from 'react';
import {useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {aboutWords} from '../../../zero-schema/enrich/batches/batch.ts';
import type {BatchPlan} from '../../../zero-schema/enrich/batches/verbs.ts';
import type {FillOffers, Trial} from '../../../zero-schema/enrich/fill/offer.ts';
import {TRIAL_ROWS, USUAL_CONFIDENCE} from '../../../zero-schema/enrich/fill/offer.ts';
import {listOffers, planFill, startFill, tryFill} from '../../../zero-schema/enrich/fill/verbs.ts';
import {askServer} from '../../core/sync/api.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {Working} from '../../core/widgets/working.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {BundleMenu} from './bundle-menu.tsx';
import {OfferList} from './offer-list.tsx';
import {useChoices} from './use-choices.ts';
import {useTrial} from './use-trial.ts';
import './fill.css';

type FillFormProps = {listed: FillOffers; reload(): void; onClose(): void};
type Tried = {batchId: string; packKeys: string[]; asksModel: boolean};

function trialWords(trial: Trial | undefined): string {
  if (!trial?.isOver) return `Trying${trial ? `: ${trial.ended} of ${counted(trial.recordIds.length, 'row')}` : '…'}`;
  return `Tried on ${counted(trial.recordIds.length, 'varied row')} in ${Math.max(1, Math.round(trial.ms / 1000))} s`;
}

function restWords(plan: BatchPlan | undefined, trial: Trial | undefined, isStarting: boolean): string {
  if (!plan) return trial?.isOver ? 'Counting the rows…' : 'Trying…';
  const {rows, mostCredits, estimatedMs} = plan;
  if (isStarting && rows > 0) return `Starting on ${counted(rows, 'row')}…`;
  if (rows === 0) return 'Finish';
  return `Fill ${counted(rows, 'more row')} · ${mostCredits > 0 ? 'at most ' : ''}${costWords(mostCredits)} · ${aboutWords(estimatedMs)}`;
}

function FillForm({listed: {offers, emptyCells, bundles, hasModel}, reload, onClose}: FillFormProps): ReactNode {
  const {sheet, readOnly} = useSheet();
  const [, update] = useViewState();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const starting = useWaiting();
  const choices = useChoices(offers, sheet.websiteColumnId !== null);
  const [rule, setRule] = useState({isOn: true, least: String(USUAL_CONFIDENCE)});
  const [wantsModel, setWantsModel] = useState(false);
  const [tried, setTried] = useState<Tried>();
  const trial = useTrial(tried?.batchId);

  const sheetId = sheet.id;
  const packKeys = choices.chosen.map(({pack}) => pack.key);
  const questions = choices.chosen.filter(({pack}) => pack.steps.some(({connector}) => connector === 'model')).length;
  const asksModel = hasModel && questions > 0 && wantsModel;
  const isTried =
    packKeys.length > 0 &&
    tried?.asksModel === asksModel &&
    choices.chosen.every(
      offer => tried.packKeys.includes(offer.pack.key) && choices.columnOf(offer) === offer.columnId,
    );
  const rest = useRead(planFill, isTried && trial?.isOver ? {sheetId, packKeys, asksModel} : null, tried?.batchId);
  const plan = isTried && trial?.isOver && !rest.loading ? rest.result : undefined;
  const least = Number(rule.least);
  const isValid = !rule.isOn || (rule.least !== '' && least >= 0 && least <= 100);

  async function tryRows(): Promise<void> {
    const aimed = choices.chosen.map(offer => ({packKey: offer.pack.key, columnId: choices.columnOf(offer)}));
    const {batchId} = await call(tryFill, {sheetId, choices: aimed, asksModel});
    setTried({batchId, packKeys, asksModel});
    choices.forgetAims();
    reload();
  }
  async function fillRest(): Promise<void> {
    const terms = {sheetId, packKeys, asksModel, acceptAbove: rule.isOn ? least : undefined, seen: plan?.seen};
    await starting.wait(waiting => askServer(startFill, terms, waiting)).catch(rest.again);
    onClose();
  }
  function seeRows(ids: string[]): void {
    onClose();
    update({bundleKey: null, filter: [{kind: 'records', ids}]});
  }

  const share = rest.share ?? starting.share;
  const isStopped = busy || readOnly !== null;
  const nothingFound = plan?.locked
    ? 'The trial found nothing. Check that the websites are right, or choose other columns.'
    : null;
  return (
    <>
      <div className="row fill-intro">
        <p className="muted grow">Each website is read once. Nothing that is already in a cell is replaced.</p>
        <span className="muted" role="status">
          {tried && trialWords(trial)}
        </span>
        <BundleMenu bundles={bundles} choices={choices} onChanged={reload} />
      </div>
      <OfferList
        {...{offers, choices, emptyCells, trial}}
        triedKeys={tried?.packKeys ?? []}
        onAdded={packKey => {
          choices.choose([packKey], true);
          reload();
        }}
      />
      {hasModel && questions > 0 && (
        <Choice checked={wantsModel} onChange={event => setWantsModel(event.target.checked)}>
          Let the language model answer from those passages. It can cost a credit for each row and question.
        </Choice>
      )}
      <Problem>
        {isValid
          ? (problem ?? rest.problem ?? nothingFound ?? (sheet.status === 'importing' ? null : readOnly))
          : 'Confidence is a number from 0 to 100.'}
      </Problem>
      {share !== undefined && <Working share={share}>Going through the sheet…</Working>}
      <div className="row wrap">
        <label className="row">
          <input
            type="checkbox"
            checked={rule.isOn}
            onChange={event => setRule({...rule, isOn: event.target.checked})}
          />
          Accept suggestions at confidence
        </label>
        <input
          className="input fill-least"
          type="number"
          aria-label="Least confidence"
          min={0}
          max={100}
          value={rule.least}
          onChange={event => setRule({...rule, least: event.target.value})}
        />
        <span className="grow">or more; review the rest</span>
        {trial?.isOver && trial.recordIds.length > 0 && (
          <Button onClick={() => seeRows(trial.recordIds)}>See the {counted(trial.recordIds.length, 'row')}</Button>
        )}
        {isTried && !plan?.locked ? (
          <Button look="primary" disabled={isStopped || !plan || !isValid} onClick={once(() => attempt(fillRest))}>
            {restWords(plan, trial, busy)}
          </Button>
        ) : (
          <Button look="primary" disabled={isStopped || packKeys.length === 0} onClick={once(() => attempt(tryRows))}>
            {sheet.status === 'importing'
              ? 'Importing…'
              : `Try on ${TRIAL_ROWS} rows · ${asksModel ? `at most ${costWords(questions * TRIAL_ROWS)}` : 'free'}`}
          </Button>
        )}
      </div>
    </>
  );
}

export function FillDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet} = useSheet();
  const [loads, setLoads] = useState(0);
  const {result, problem} = useRead(listOffers, {sheetId: sheet.id}, [loads, sheet.status]);
  return (
    <Dialog title="Fill columns" width={920} onClose={onClose}>
      {result ? (
        <FillForm listed={result} reload={() => setLoads(count => count + 1)} onClose={onClose} />
      ) : (
        !problem && <p className="muted">Looking at your columns…</p>
      )}
      <Problem>{problem}</Problem>
    </Dialog>
  );
}
