import {useQuery} from '@rocicorp/zero/react';
import {type ComponentProps, type ReactNode, useState} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {saveWorkflow, setWebhook} from '../../../zero-schema/automation/workflow/verbs.ts';
import type {WorkflowSettings} from '../../../zero-schema/automation/workflow/workflow.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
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
        <SavedField
          label="Run the plan (cron, UTC)"
          placeholder="By hand"
          saved={settings.runCron ?? ''}
          onSave={text => set({runCron: text || null})}
        />
        <SavedField
          label="Pulse (cron, UTC)"
          placeholder="Picks its own time"
          saved={settings.pulseCron ?? ''}
          onSave={text => set({pulseCron: text || null})}
        />
        <p className="muted hint">
          “0 6 * * 1” means Mondays at 06:00. {settings.runCron && runAt && `The plan next runs ${dayAndTime(runAt)}.`}
        </p>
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
