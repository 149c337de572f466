import type {ReactNode} from 'react';
import type {UpdateLine} from '../../../zero-schema/sheets/update/preview.ts';
import {Either, Lines, Organisation, Text} from './parts.tsx';

type Listed = {label: string; lines: UpdateLine[]};

export function RowLines({label, lines}: Listed): ReactNode {
  const hasReasons = lines.some(({why}) => why);
  return (
    <Lines label={label} headers={hasReasons ? [['Organisation'], ['Why']] : [['Organisation']]}>
      {lines.map((line, at) => (
        <tr key={at}>
          <Organisation of={line} />
          {hasReasons && <Text look="muted">{line.why}</Text>}
        </tr>
      ))}
    </Lines>
  );
}

export function ChangeLines({label, lines}: Listed): ReactNode {
  return (
    <Lines label={label} headers={[['Organisation'], ['Column', '16%'], ['In the sheet'], ['In the file']]}>
      {lines.map((line, at) => (
        <tr key={at}>
          <Organisation of={line} />
          <Text look="muted">{line.column}</Text>
          <Text look="loses">{line.before}</Text>
          <Text>{line.after}</Text>
        </tr>
      ))}
    </Lines>
  );
}

export type PairAnswers = {pairs: Record<string, boolean>; pairAll?: boolean};

const PAIR_WORDS = ['Different', 'Same'] as const;

/** With `answers`, each pair is a question. */
export function PairLines({
  label,
  lines,
  answers,
  onChange,
}: Listed & {answers?: PairAnswers; onChange?(answers: PairAnswers): void}): ReactNode {
  const asks = answers && onChange;
  const headers: [string, number?][] = [['In the file'], ['In the sheet'], ['Why', 210]];
  return (
    <>
      {asks && (
        <div className="row">
          <span className="muted">All of them</span>
          <Either
            label="All likely pairs"
            words={PAIR_WORDS}
            value={Object.keys(answers.pairs).length === 0 ? answers.pairAll : undefined}
            onChange={pairAll => onChange({pairs: {}, pairAll})}
          />
        </div>
      )}
      <Lines label={label} headers={asks ? [...headers, ['One organisation?', 160]] : headers}>
        {lines.map(({id = '', record, why, ...row}, at) => (
          <tr key={at}>
            <Organisation of={row} />
            {record && <Organisation of={record} />}
            <Text look="muted">{why}</Text>
            {asks && (
              <td>
                <Either
                  label={`${row.name} and ${record?.name}`}
                  words={PAIR_WORDS}
                  value={answers.pairs[id] ?? answers.pairAll}
                  onChange={same => onChange({...answers, pairs: {...answers.pairs, [id]: same}})}
                />
              </td>
            )}
          </tr>
        ))}
      </Lines>
    </>
  );
}
