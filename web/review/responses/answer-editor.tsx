import {type ReactNode, useEffect, useRef, useState} from 'react';
import type {Answers, Output} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {editResponse} from '../../../zero-schema/review/responses/verbs.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

type Props = {responseId: string; outputs: Output[]; answers: Answers; original: Answers; onClose(): void};

export function AnswerEditor({responseId, outputs, answers: given, original, onClose}: Props): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [answers, setAnswers] = useState(given);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const first = box.current?.querySelector<HTMLElement>('textarea, select');
    first?.focus();
    if (first instanceof HTMLTextAreaElement) first.setSelectionRange(first.value.length, first.value.length);
  }, []);
  const save = () => attempt(() => call(editResponse, {responseId, answers}).then(onClose));
  useCommands(
    [
      {label: 'Save the edit', group: 'Response', keys: ['mod+enter'], inText: true, run: save},
      {label: 'Cancel the edit', group: 'Response', keys: ['escape'], inText: true, run: onClose},
    ],
    {priority: 3},
  );
  return (
    <div ref={box} className="stack tight">
      {outputs.map(({name, type, choices}) => {
        const value = answers[name] ?? '';
        const set = (text: string): void => setAnswers({...answers, [name]: text});
        const offered = type === 'checkbox' ? ['Yes', 'No'] : choices;
        const options = ['', ...offered].map(each => ({value: each, label: each || 'No answer'}));
        return offered.length > 0 ? (
          <SelectField key={name} label={name} value={value} options={options} onChange={set} />
        ) : (
          <label key={name} className="field">
            <span>{name}</span>
            <textarea
              className="input"
              aria-label={name}
              rows={1}
              value={value}
              onChange={event => set(event.target.value)}
            />
          </label>
        );
      })}
      <Problem>{problem}</Problem>
      <div className="row">
        <Button look="primary" hint={keyWords('mod+enter')} disabled={busy} onClick={save}>
          Save
        </Button>
        <Button hint="Esc" onClick={onClose}>
          Cancel
        </Button>
        <Button look="quiet" onClick={() => setAnswers(original)}>
          Back to the model’s words
        </Button>
      </div>
    </div>
  );
}
