import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {readSpending} from '../../../zero-schema/enrich/connectors/spending.ts';
import {dollars} from '../../../zero-schema/enrich/prompts/models.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {MonthlyCap} from '../batches/monthly-cap.tsx';

const PARTS = [
  ['connector', 'Connector'],
  ['sheet', 'Sheet'],
  ['person', 'Person'],
  ['purpose', 'Purpose'],
] as const;

export function SpendingPage(): ReactNode {
  const {result, problem} = useRead(readSpending, {});
  return (
    <Screen title="Spending this month">
      <main className="page stack">
        <MonthlyCap />
        <Problem>{problem}</Problem>
        {result?.connector.length === 0 && <p className="muted">Nothing has been paid for this month.</p>}
        {result &&
          result.connector.length > 0 &&
          PARTS.map(([part, heading]) => (
            <table key={part} className="table card" aria-label={`By ${part}`}>
              <thead>
                <tr>
                  <th>{heading}</th>
                  {['Requests', 'Credits', 'Model cost'].map(name => (
                    <th key={name} style={{width: 120}}>
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {result[part].map((line, place) => (
                  <tr key={place}>
                    <td>{line.name}</td>
                    <td>{figure(line.requests)}</td>
                    <td>{figure(line.credits)}</td>
                    <td>{line.dollars > 0 ? dollars(line.dollars) : '—'}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          ))}
      </main>
    </Screen>
  );
}
