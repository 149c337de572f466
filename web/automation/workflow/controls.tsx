import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {saveWorkflow, startPass} from '../../../zero-schema/automation/workflow/verbs.ts';
import {
  LEVEL_NAMES,
  LEVELS,
  type Level,
  type Reviewer,
  STAGE_NAMES,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice} from '../../core/widgets/field.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Deferral} from './deferral.tsx';

const LEVEL_WORDS: Record<Level, string> = {
  ask: 'Reviewers only prepare decisions.',
  run: 'Reviewers fire connectors within the budget, and mend a misspelt website.',
  edit: 'Reviewers also follow a site that has moved, and change packs, briefs and steps.',
  full: 'Reviewers fire, repair and edit, and also post to the webhook.',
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
    <>
      <h3>Autonomy</h3>
      <input
        type="range"
        aria-label="Autonomy"
        min={0}
        max={LEVELS.length - 1}
        disabled={!!readOnly}
        value={LEVELS.indexOf(level)}
        aria-valuetext={LEVEL_NAMES[level]}
        onChange={event => move(LEVELS[Number(event.target.value)])}
      />
      <div className="levels" aria-hidden>
        {LEVELS.map(each => (
          <span key={each} className={each === level ? undefined : 'muted'}>
            {LEVEL_NAMES[each]}
          </span>
        ))}
      </div>
      <p>{LEVEL_WORDS[level]}</p>
    </>
  );
}

const DUTIES: Record<Reviewer, string> = {
  goal: 'It finds what most limits each goal, researches it, and does something about it.',
  architecture: 'After three runs of a pack, it tries other wording, and proposes what does better or costs less.',
  technical: 'It groups failures by cause, and mends what it can.',
};

type ReviewerProps = {workflow: Workflow; reviewer: Reviewer; isHeld: boolean};

export function ReviewerControls({workflow, reviewer, isHeld}: ReviewerProps): ReactNode {
  const {id: sheetId, settings} = workflow;
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [focus, setFocus] = useState('');
  const [[latest, ...earlier]] = useQuery(queries.workflow.notes({sheetId, reviewer}));
  return (
    <section className="stack tight" aria-label={STAGE_NAMES[reviewer]}>
      <div className="row">
        <h3 className="grow">{STAGE_NAMES[reviewer]}</h3>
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
      </div>
      <p className={latest ? undefined : 'muted'}>{latest?.note ?? DUTIES[reviewer]}</p>
      {latest && (
        <p className="muted">
          Last ran <Ago time={latest.createdAt} />
        </p>
      )}
      {reviewer !== 'technical' && (
        <Deferral workflow={workflow} reviewer={reviewer} nextCheckAt={latest?.nextCheckAt} />
      )}
      {earlier.length > 0 && (
        <details className="muted">
          <summary>Earlier notes</summary>
          {earlier.map(({id, note, createdAt}) => (
            <p key={id} className="issue">
              {note} <Ago time={createdAt} />
            </p>
          ))}
        </details>
      )}
      <div className="row">
        {reviewer === 'goal' && (
          <input
            className="input grow"
            aria-label="Question or focus"
            placeholder="Ask a question, or give a focus"
            value={focus}
            onChange={event => setFocus(event.target.value)}
          />
        )}
        <Button disabled={isHeld} onClick={() => act(startPass, {sheetId, kind: reviewer, focus})}>
          Run now
        </Button>
      </div>
      {reviewer === 'goal' && (settings.focus || focus.trim()) && (
        <p className="muted">
          {settings.focus && `Standing focus: “${settings.focus}” `}
          {!readOnly && (
            <button
              type="button"
              className="link"
              onClick={() =>
                act(saveWorkflow, {sheetId, settings: {focus: focus.trim() || null}}).then(
                  result => result !== undefined && setFocus(''),
                )
              }
            >
              {focus.trim() ? 'Keep this as the standing focus' : 'Drop it'}
            </button>
          )}
        </p>
      )}
    </section>
  );
}
