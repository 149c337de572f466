import {
  REVIEWERS,
  STAGE_NAMES,
  STAGES_OF,
  type Stage,
  type Worklist,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {comparableRuns, LEAST_RUNS} from './architecture.ts';
import {dueDrift} from './drift.ts';
import {dueByDate} from './next-check.ts';
import {failuresIn} from './technical.ts';
import {type Conclusion, look, type Turn, within} from './turn.ts';
import {websiteFaults} from './websites.ts';

/** Records who is due and why. It never writes a next-check date: only a finished review does. */
export async function gate(turn: Turn): Promise<Conclusion> {
  const {
    services: {sql, db},
    pass,
  } = turn;
  const seen = await look(turn);
  const drift = await within(turn, work => dueDrift(work, seen));
  const [failures, websites] = [(await failuresIn(sql, seen)).length, (await websiteFaults(sql, seen)).length];
  const open = await db.run(
    zql.pulseIssues.where('sheetId', pass.sheetId).where('stage', 'technical').where('status', 'open'),
  );
  const runs = Math.max(0, ...(await comparableRuns(sql, seen)).values());
  const hasGoal = seen.workflow.goals.length > 0;
  const worklist: Worklist = {
    drift: {
      due: drift.length > 0,
      why: drift.length > 0 ? `${counted(drift.length, 'change')} to look at.` : 'Nothing new has drifted.',
    },
    goal: hasGoal
      ? ((await dueByDate(turn, seen, 'goal')) ?? {due: true, why: 'Its goals have work in hand.'})
      : {due: false, why: 'There is no goal.'},
    architecture: (await dueByDate(turn, seen, 'architecture')) ?? {
      due: runs >= LEAST_RUNS,
      why: `${counted(runs, 'comparable run')}, and it needs ${LEAST_RUNS}.`,
    },
    technical: {
      due: failures + websites + open.length > 0,
      why: `${counted(failures, 'failed fire')}, ${counted(websites, 'doubtful website')}, ${counted(open.length, 'open issue')}.`,
    },
  };
  for (const reviewer of REVIEWERS) {
    if (!seen.workflow.settings.automatic[reviewer])
      worklist[reviewer] = {due: false, why: 'It does not run automatically.'};
    else if (drift.length > 0 && reviewer !== 'goal')
      worklist[reviewer] = {due: false, why: 'It waits for the next pass, because Plan Drift is due.'};
  }
  await within(turn, ({tx}) => tx.mutate.pulsePasses.update({id: pass.id, worklist}));
  const due = STAGES_OF[pass.kind].filter((stage: Stage) => worklist[stage]?.due).map(stage => STAGE_NAMES[stage]);
  return {note: due.length > 0 ? `Due: ${due.join(', ')}.` : 'Nothing is due.'};
}
