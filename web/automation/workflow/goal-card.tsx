import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {
  type Goal,
  METRIC_NAMES,
  measureKey,
  meets,
  readingWords,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {day, dayAndTime} from './dates.ts';

type GoalMeasurement = RowOf<'workflowReadings'>;

/** An unknown reading is a gap in the line. */
function Plot({goal, readings}: {goal: Goal; readings: GoalMeasurement[]}): ReactNode {
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last) return null;
  const top = goal.metric === 'cost' ? Math.max(goal.target, ...readings.map(({value}) => value ?? 0)) || 1 : 100;
  // Shares of the width, so that the plot narrows and its text does not.
  const x = ({takenAt}: GoalMeasurement): string =>
    `${(100 * (takenAt - first.takenAt)) / (last.takenAt - first.takenAt || 1)}%`;
  const y = (value: number): number => 90 - (80 * value) / top;
  const words = (value: number | null): string => readingWords(goal.metric, value);
  return (
    <svg
      className="plot"
      height={112}
      role="img"
      aria-label={`Readings, from ${words(first.value)} to ${words(last.value)}`}
    >
      <line x2="100%" y1={90} y2={90} />
      <line x2="100%" y1={y(goal.target)} y2={y(goal.target)} strokeDasharray="4 4" />
      <text x={-48} y={y(goal.target) + 4}>
        Target
      </text>
      <text x={-48} y={94}>
        {goal.metric === 'cost' ? 0 : '0%'}
      </text>
      <text y={108}>{dayAndTime(first.takenAt)}</text>
      {last !== first && (
        <text x="100%" y={108} textAnchor="end">
          {dayAndTime(last.takenAt)}
        </text>
      )}
      {readings.map((reading, index) => {
        const before = readings[index - 1];
        return (
          reading.value !== null && (
            <g key={reading.id}>
              {before && before.value !== null && (
                <line className="trace" x1={x(before)} y1={y(before.value)} x2={x(reading)} y2={y(reading.value)} />
              )}
              <circle cx={x(reading)} cy={y(reading.value)} r={3}>
                <title>{`${words(reading.value)}, ${dayAndTime(reading.takenAt)}`}</title>
              </circle>
            </g>
          )
        );
      })}
    </svg>
  );
}

export function GoalCard({goals, values}: {goals: readonly Goal[]; values?: (number | null)[]}): ReactNode {
  const {sheet, columns} = useSheet();
  const [all] = useQuery(queries.workflow.readings({sheetId: sheet.id}));
  return (
    <section className="card padded stack" aria-label="Goal">
      {goals.length === 0 && <p className="muted">There is no goal yet. Set one under “Goals, plan and settings”.</p>}
      {goals.map((goal, index) => {
        const key = measureKey(goal);
        const readings = all.filter(({measure}) => measure === key).toReversed();
        const value = (values ? values[index] : readings.at(-1)?.value) ?? null;
        const name = `${METRIC_NAMES[goal.metric]}: ${columns.find(({id}) => id === goal.columnId)?.name ?? 'a deleted column'}`;
        const aim = (
          <span className="muted">
            Target {readingWords(goal.metric, goal.target)} by {day(Date.parse(`${goal.by}T12:00`))}
          </span>
        );
        const last = readings.at(-1);
        const live = last && last.value !== value ? [{...last, id: 'now', value, takenAt: Date.now()}] : [];
        const plot = <Plot goal={goal} readings={[...readings, ...live]} />;
        if (index > 0)
          return (
            <details key={index}>
              <summary>
                {name} <strong>{readingWords(goal.metric, value)}</strong> {aim}
              </summary>
              {plot}
            </details>
          );
        return (
          <div key={index} className="stack tight">
            <h2>{name}</h2>
            <div className="row">
              <span className="reading">{readingWords(goal.metric, value)}</span>
              <Chip tone={meets(goal, value) ? 'green' : 'grey'}>
                {value === null ? 'Not measured' : meets(goal, value) ? 'Met' : 'Not met yet'}
              </Chip>
              {aim}
            </div>
            {plot}
          </div>
        );
      })}
    </section>
  );
}
