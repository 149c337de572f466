import {useQuery} from '@rocicorp/zero/react';
import {type ComponentProps, type ReactNode, useState} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {saveWorkflow, setWebhook} from '../../../zero-schema/automation/workflow/verbs.ts';
import type {WorkflowSettings} from '../../../zero-schema/automation/workflow/workflow.ts';
import {cronOf, scheduleOf} from '../../../zero-schema/core/schedule.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
import {SchedulePicker} from '../../core/widgets/schedule-picker.tsx';
import {dayAndTime} from './dates.ts';

type SavedProps = ComponentProps<typeof TextField> & {saved: string; onSave(text: string): void};

const SavedField = ({saved, onSave, ...rest}: SavedProps): ReactNode => (
  <TextField
    key={saved}
    {...rest}
    defaultValue={saved}
    onKeyDown={event => event.key === 'Enter' && event.currentTarget.blur()}
    onBlur={({target}) => target.value !== saved && onSave(target.value.trim())}
  />
);

export function SettingsForm({workflow: {id: sheetId, settings, hasWebhook, runAt}}: {workflow: Workflow}): ReactNode {
  const {act} = useVerbs();
  const [modelSettings] = useQuery(queries.prompts.models());
  const [savedExports] = useQuery(queries.exports.saved({sheetId}));
  const [url, setUrl] = useState('');
  const set = (change: Partial<WorkflowSettings>): void => void act(saveWorkflow, {sheetId, settings: change});
  const choice = (label: string, field: 'goalModel' | 'upkeepModel' | 'publish', names: string[]): ReactNode => (
    <SelectField
      label={label}
      value={settings[field] ?? ''}
      options={[{value: '', label: 'None'}, ...names.map(value => ({value, label: value}))]}
      onChange={value => set({[field]: value || null})}
    />
  );
  function schedule(label: string, field: 'runCron' | 'pulseCron', none: string): ReactNode {
    const cron = settings[field];
    const value = (cron && scheduleOf(cron, settings.timeZone ?? 'UTC')) || null;
    // The two share a time zone, so a new one must not move the other.
    const isAlone = !settings[field === 'runCron' ? 'pulseCron' : 'runCron'];
    return (
      <SchedulePicker
        label={label}
        none={none}
        value={value}
        custom={value ? undefined : (cron ?? undefined)}
        onChange={chosen =>
          set({[field]: chosen && cronOf(chosen), ...(chosen && (value || isAlone) && {timeZone: chosen.timeZone})})
        }
      />
    );
  }
  const models = modelSettings?.models.map(({id}) => id) ?? [];
  return (
    <section className="stack issue">
      <h3>Settings, saved as you go</h3>
      <div className="row wrap fields">
        <SavedField
          label="Budget, credits a month"
          type="number"
          min={0}
          saved={`${settings.budget}`}
          onSave={text => set({budget: Number(text)})}
        />
        {schedule('Run the plan', 'runCron', 'By hand')}
        {schedule('Workflow Pulse schedule', 'pulseCron', 'Picks its own time')}
        {settings.runCron && runAt && <p className="muted hint">The plan next runs {dayAndTime(runAt)}.</p>}
      </div>
      <div className="row wrap fields">
        {choice('Goal Work model', 'goalModel', models)}
        {choice('Upkeep model', 'upkeepModel', models)}
        {choice(
          'Saved export to publish',
          'publish',
          savedExports.map(({name}) => name),
        )}
      </div>
      <div className="row wrap fields">
        <TextField
          label="Slack-compatible webhook"
          type="password"
          autoComplete="off"
          placeholder={hasWebhook ? 'Set, and hidden' : 'None'}
          value={url}
          onChange={event => setUrl(event.target.value)}
        />
        <Button
          disabled={!url}
          onClick={() => act(setWebhook, {sheetId, url}).then(result => result !== undefined && setUrl(''))}
        >
          Save the webhook
        </Button>
        {hasWebhook && <Button onClick={() => act(setWebhook, {sheetId, url: null})}>Remove it</Button>}
      </div>
    </section>
  );
}
