import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {hitsOf, type TrialRun} from '../../../zero-schema/automation/workflow/research.ts';
import type {Research} from '../../../zero-schema/automation/workflow/rows.ts';
import {STAGE_NAMES} from '../../../zero-schema/automation/workflow/workflow.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {GroundsList} from './grounds.tsx';

function TrialRows({trial}: {trial: TrialRun}): ReactNode {
  const {label, rows, problem} = trial;
  return (
    <details>
      <summary className="muted">
        Trial of {label}: {problem ? `stopped. ${problem}` : `${hitsOf(trial)} of ${counted(rows.length, 'row')}`}
      </summary>
      {rows.map(({recordId, name, answer, isHit}) => (
        <div key={recordId} className="trial-row">
          <span>{name}</span>
          <span>
            <Chip tone={isHit ? 'green' : 'grey'}>{isHit ? 'Counted' : answer ? 'Not counted' : 'Nothing'}</Chip>
          </span>
          <span className="muted">{answer}</span>
        </div>
      ))}
    </details>
  );
}

function Entry({research, isWorking}: {research: Research; isWorking: boolean}): ReactNode {
  const {question, stage, createdAt, credits, searches, trials, note} = research;
  return (
    <article className="issue stack tight" aria-label={question}>
      <div className="row">
        {isWorking && <Chip tone="blue">Working</Chip>}
        <strong className="grow">{question}</strong>
        <span className="muted when">
          {STAGE_NAMES[stage]}, <Ago time={createdAt} />
          {credits > 0 && `, ${counted(credits, 'credit')}`}
        </span>
      </div>
      <GroundsList grounds={research} />
      {note && (
        <p>
          <span className="muted">Working note:</span> {note}
        </p>
      )}
      {searches.map(({connector, query, hits, problem}) => (
        <p key={`${connector} ${query}`} className="muted">
          Searched {CATALOGUE[connector].label} for “{query}”: {problem ?? counted(hits.length, 'result')}
        </p>
      ))}
      {trials.map(trial => (
        <TrialRows key={trial.key} trial={trial} />
      ))}
    </article>
  );
}

export function ResearchCard({sheetId, runningId}: {sheetId: string; runningId?: string}): ReactNode {
  const [all] = useQuery(queries.workflow.research({sheetId}));
  const [latest, ...earlier] = all.map(each => (
    <Entry key={each.id} research={each} isWorking={each.passId === runningId} />
  ));
  return (
    <section className="card padded stack" aria-label="Research">
      <div className="row">
        <h2>Research</h2>
        {!latest && (
          <span className="muted">Nothing yet. Ask Goal Work a question, or let it meet rows that stay empty.</span>
        )}
      </div>
      {latest}
      {earlier.length > 0 && (
        <details>
          <summary className="muted">Earlier research</summary>
          <div className="stack">{earlier}</div>
        </details>
      )}
    </section>
  );
}
