import {type ReactNode, useState} from 'react';
import {deleteSkill, readChatSetup, saveSkill, setReminders} from '../../../zero-schema/automation/chat/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

const REMINDERS = ' reminders';
const NEW_SKILL =
  '---\nname: my-skill\ndescription: When it applies, in the words that people would use.\n---\n\nWhat the assistant should do.\n';

export function ChatSetup({onClose}: {onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const {result: setup} = useRead(readChatSetup, {}, busy);
  const [chosen, setChosen] = useState(REMINDERS);
  const [drafts, setDrafts] = useState<Record<string, string | undefined>>({});
  const skill = setup?.skills.find(({name}) => name === chosen);
  const text = drafts[chosen] ?? (chosen === REMINDERS ? setup?.reminders : (skill?.markdown ?? NEW_SKILL)) ?? '';
  const options = [
    {value: REMINDERS, label: 'Reminders: sent with every turn'},
    ...(setup?.skills ?? []).map(({name, origin}) => ({value: name, label: `Skill: ${name} (${origin})`})),
    {value: '', label: 'A new skill'},
  ];

  async function save(): Promise<void> {
    if (chosen === REMINDERS) await call(setReminders, {text});
    else {
      const {name} = await call(saveSkill, {markdown: text});
      setDrafts({...drafts, [chosen]: undefined, [name]: text});
      setChosen(name);
    }
    tell('Saved.');
  }
  async function remove(name: string): Promise<void> {
    await call(deleteSkill, {name});
    setDrafts({...drafts, [name]: undefined});
    setChosen(REMINDERS);
  }

  return (
    <Dialog title="Skills and reminders" width={680} onClose={onClose}>
      <SelectField label="Edit" value={chosen} options={options} onChange={setChosen} />
      <textarea
        className="input"
        aria-label="Markdown"
        rows={16}
        disabled={!setup}
        value={text}
        onChange={event => setDrafts({...drafts, [chosen]: event.target.value})}
      />
      <Problem>{problem}</Problem>
      <div className="row">
        <span className="muted grow">
          A skill is loaded when a message shares two words with its name and description.
        </span>
        {skill && skill.origin !== 'built-in' && (
          <Button onClick={() => attempt(() => remove(skill.name))}>
            {skill.origin === 'own' ? 'Delete' : 'Reset'}
          </Button>
        )}
        <Button look="primary" disabled={busy || !setup} onClick={() => attempt(save)}>
          Save
        </Button>
      </div>
    </Dialog>
  );
}
