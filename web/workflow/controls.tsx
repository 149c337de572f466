import {type ReactNode, useState} from 'react';
import {saveWorkflow, startPass} from '../../zero-schema/workflow/verbs.ts';
import {
  LEVEL_NAMES,
  LEVELS,
  type Level,
  type Reviewer,
  STAGE_NAMES,
  type Workflow,
} from '../../zero-schema/workflow/workflow.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Choice} from '../ui/field.tsx';

const LEVEL_WORDS: Record<Level, string> = {
  ask: 'Reviewers only prepare decisions.',
  run: 'Reviewers fire connectors within the budget, and repair imported values.',
  edit: 'They also change packs, briefs and the order of steps.',
  full: 'They also post to the webhook.',
};

export function Autonomy({workflow}: {workflow: Workflow}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const saved = workflow.settings.autonomy;
  const [moved, setMoved] = useState<{from: Level; to: Level}>();
  if (moved && moved.from !== saved) setMoved(undefined);
  const level = moved?.to ?? saved;
  async function move(autonomy: Level = saved): Promise<void> {
    setMoved({from: saved, to: autonomy});
    if ((await act(saveWorkflow, {sheetId: workflow.id, settings: {autonomy}})) === undefined) setMoved(undefined);
  }
  return (
    <div className="row wrap">
      <label className="row">
        Autonomy
        <input
          type="range"
          min={0}
          max={LEVELS.length - 1}
          disabled={!!readOnly}
          value={LEVELS.indexOf(level)}
          aria-valuetext={LEVEL_NAMES[level]}
          onChange={event => move(LEVELS[Number(event.target.value)])}
        />
      </label>
      <strong>{LEVEL_NAMES[level]}</strong>
      <span className="muted">{LEVEL_WORDS[level]}</span>
    </div>
  );
}

type ReviewerProps = {workflow: Workflow; reviewer: Reviewer; note?: string; isHeld: boolean};

export function ReviewerControls({
  workflow: {id: sheetId, settings},
  reviewer,
  note,
  isHeld,
}: ReviewerProps): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [focus, setFocus] = useState('');
  return (
    <section className="stack tight" aria-label={STAGE_NAMES[reviewer]}>
      <div className="row wrap">
        <h3 className="grow">{STAGE_NAMES[reviewer]}</h3>
        {reviewer === 'goal' && (
          <input
            className="input"
            aria-label="Focus"
            placeholder="Focus on…"
            value={focus}
            onChange={event => setFocus(event.target.value)}
          />
        )}
        <Choice
          checked={settings.automatic[reviewer]}
          disabled={!!readOnly}
          onChange={event =>
            act(saveWorkflow, {
              sheetId,
              settings: {automatic: {...settings.automatic, [reviewer]: event.target.checked}},
            })
          }
        >
          Run automatically
        </Choice>
        <Button disabled={isHeld} onClick={() => act(startPass, {sheetId, kind: reviewer, focus})}>
          Run now
        </Button>
      </div>
      <p className={note ? undefined : 'muted'}>{note ?? 'It has not run lately.'}</p>
    </section>
  );
}
