import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {queries} from '../../zero-schema/queries.ts';
import type {Sheet} from '../../zero-schema/schema.ts';
import {useNameOf} from '../members/use-members.ts';
import {useSession} from '../session/session.ts';
import {Slot} from '../shell/feature.tsx';
import {Screen} from '../shell/screen.tsx';
import {Chip} from '../ui/chip.tsx';
import {Ago} from '../ui/time.tsx';

function SheetList({sheets}: {sheets: readonly Sheet[]}): ReactNode {
  const nameOf = useNameOf();
  return (
    <div className="card" style={{overflow: 'hidden', flex: 'none'}}>
      <table className="table">
        <thead>
          <tr>
            <th>Sheet</th>
            <th>Made by</th>
            <th>Made</th>
          </tr>
        </thead>
        <tbody>
          {sheets.map(sheet => (
            <tr key={sheet.id}>
              <td>
                <span className="row">
                  <Link href={`/sheets/${sheet.id}`}>{sheet.name}</Link>
                  {sheet.isSample && <Chip tone="amber">Sample</Chip>}
                  {sheet.status === 'importing' && <Chip tone="blue">Importing</Chip>}
                </span>
              </td>
              <td className="muted">{nameOf(sheet.createdBy)}</td>
              <td className="muted">
                <Ago time={sheet.createdAt} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function HomePage(): ReactNode {
  const [all, result] = useQuery(queries.sheets.all());
  const sheets = all.filter(sheet => sheet.archivedAt === null);
  const canImport = useSession().identity.role !== 'viewer';
  return (
    <Screen title="Sheets">
      <main className="page stack" style={{gap: 20}}>
        {sheets.length === 0 && result.type === 'complete' && (
          <div className="stack tight">
            <h2 style={{fontSize: 20}}>Fill the holes in a list of organisations</h2>
            <p className="muted">
              {canImport
                ? 'Bring a list with names and websites. Winnow looks for what is missing and shows its work, and you decide what to keep. No API key is needed.'
                : 'There are no sheets yet. An editor or owner can import one.'}
            </p>
          </div>
        )}
        {canImport && <Slot name="homeActions" />}
        {sheets.length > 0 && <SheetList sheets={sheets} />}
        {sheets.length === 0 && result.type !== 'complete' && <p className="muted">Loading your sheets…</p>}
        <Slot name="homeSections" />
      </main>
    </Screen>
  );
}
