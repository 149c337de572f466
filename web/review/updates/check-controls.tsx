import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {PERIOD_WORDS} from '../../../zero-schema/core/schedule.ts';
import type {ArgsOf} from '../../../zero-schema/core/verbs/verb.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {defaultPlan, watchedColumnIds} from '../../../zero-schema/review/updates/plan.ts';
import {type CheckPlan, checkedRecords} from '../../../zero-schema/review/updates/update.ts';
import {cancelCheck, planChecks, setMonthLater, startCheck} from '../../../zero-schema/review/updates/verbs.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Choice, TextField} from '../../core/widgets/field.tsx';
import {Popover} from '../../core/widgets/popover.tsx';
import {SchedulePicker} from '../../core/widgets/schedule-picker.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useLatestCheck} from './use-check.ts';
import {dayOrToday} from './words.ts';

function PlanForm({plan}: {plan: CheckPlan}): ReactNode {
  const {sheet, columns, readOnly} = useSheet();
  const {act} = useVerbs();
  const {schedule, budget, nextAt} = plan;
  const save = (change: Partial<ArgsOf<typeof planChecks>>): void =>
    void act(planChecks, {sheetId: sheet.id, ...change});
  const watched = watchedColumnIds(sheet, plan).filter(id => columns.some(column => column.id === id));
  const links = columns.filter(
    ({id, type}) => type === 'url' || type === 'links' || id === sheet.websiteColumnId || watched.includes(id),
  );
  return (
    <fieldset className="stack" disabled={readOnly !== null}>
      <SchedulePicker label="Check" none="Only when asked" value={schedule} onChange={schedule => save({schedule})} />
      {schedule && nextAt && (
        <p className="muted">
          Next on {new Date(nextAt).toLocaleString(undefined, {dateStyle: 'long', timeStyle: 'short'})}, your time.
          Members are told what is waiting.
        </p>
      )}
      <fieldset className="watched">
        <legend>Watch the pages in</legend>
        {links.map(({id, name}) => (
          <Choice
            key={id}
            checked={watched.includes(id)}
            onChange={({target}) =>
              save({watchColumnIds: target.checked ? [...watched, id] : watched.filter(each => each !== id)})
            }
          >
            {name}
          </Choice>
        ))}
        {links.length === 0 && <p className="muted">This sheet has no column of links yet.</p>}
      </fieldset>
      <TextField
        key={budget}
        label="Credits that a check may spend"
        type="number"
        min={0}
        defaultValue={budget}
        onKeyDown={event => event.key === 'Enter' && event.currentTarget.blur()}
        onBlur={({target}) => Number(target.value) !== budget && save({budget: Number(target.value)})}
      />
      <p className="muted">
        {budget > 0 ? 'Paid news searches that have a key are asked too.' : 'With 0, a check is free.'}
      </p>
    </fieldset>
  );
}

/** `onStart` is told when this person starts a check. */
export function CheckControls({onStart}: {onStart(): void}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {act} = useVerbs();
  const check = useLatestCheck();
  const plan = useQuery(queries.updates.plan({sheetId: sheet.id}))[0] ?? defaultPlan(sheet);
  const isRunning = check?.status === 'running';
  const off = readOnly !== null;
  const start = (): void => void act(startCheck, {sheetId: sheet.id}).then(started => started && onStart());
  useCommands([{label: 'Check now', group: 'What’s new', disabled: off || isRunning, run: start}]);
  const last =
    check &&
    `${isRunning ? 'Started' : check.status === 'cancelled' ? 'Cancelled' : 'Checked'} ${dayOrToday(check.createdAt)}`;
  const often = plan.schedule ? ` · ${PERIOD_WORDS[plan.schedule.every].toLowerCase()}` : '';
  const trigger = (
    <Button look="quiet" className="muted" title="Schedule, watched pages and budget">
      {last ?? 'Never checked'}
      {often} ▾
    </Button>
  );
  return (
    <>
      <Popover trigger={trigger} label="How this sheet is checked" width={400}>
        <PlanForm plan={plan} />
      </Popover>
      <Button look={check ? undefined : 'primary'} disabled={off || isRunning} onClick={once(start)}>
        Check now{plan.budget > 0 && `, up to ${counted(plan.budget, 'credit')}`}
      </Button>
    </>
  );
}

export function CheckProgress(): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const check = useLatestCheck();
  if (check?.status !== 'running') return null;
  const {id: checkId, total, stories, pageChanges, factChanges, spent} = check;
  return (
    <div className="banner">
      <progress aria-label="Check" value={checkedRecords(check)} max={total} />
      <span className="grow">
        Checked {figure(checkedRecords(check))} of {figure(total)}, and found{' '}
        {figure(stories + pageChanges + factChanges)}
        {spent > 0 && ` for ${counted(spent, 'credit')}`}. You can leave this page.
      </span>
      <Button disabled={readOnly !== null} onClick={once(() => act(cancelCheck, {checkId}))}>
        Cancel the check
      </Button>
    </div>
  );
}

export function MonthLater(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {act} = useVerbs();
  const [later] = useQuery(queries.updates.monthLater({sheetId: sheet.id}));
  return (
    <div className="month-later">
      <Choice
        role="switch"
        checked={later !== undefined}
        disabled={readOnly !== null}
        onChange={({target}) => act(setMonthLater, {sheetId: sheet.id, later: target.checked})}
      >
        A month later{' '}
        <span className="muted">
          moves the sample’s sites on. Check once, switch it on, and check again. Fill Phone, Leader and Apply page
          first to see them change too.
        </span>
      </Choice>
    </div>
  );
}
