import {useQuery} from '@rocicorp/zero/react';
import {Ellipsis} from 'lucide-react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Slot} from '../../core/shell/feature.tsx';
import {Screen} from '../../core/shell/screen.tsx';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Menu} from '../../core/widgets/menu.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheetActions} from '../editing/sheet-actions.tsx';
import {CommandItems} from '../grid/menus/command-items.tsx';

function SheetRowMenu({sheet}: {sheet: Sheet}): ReactNode {
  const {entries, dialog} = useSheetActions(sheet);
  const trigger = (
    <Button look="quiet" aria-label="Sheet menu">
      <Ellipsis size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <CommandItems groups={[entries]} choose={run => run()} />
      </Menu>
      {dialog}
    </>
  );
}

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
            <th style={{width: 54}}>
              <span className="unseen">Actions</span>
            </th>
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
              <td style={{paddingBlock: 2}}>
                <SheetRowMenu sheet={sheet} />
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
  const archived = all.filter(sheet => sheet.archivedAt !== null);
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
        {archived.length > 0 && (
          <details>
            <summary className="muted" style={{marginBottom: 8, cursor: 'pointer'}}>
              {counted(archived.length, 'archived sheet')}
            </summary>
            <SheetList sheets={archived} />
          </details>
        )}
      </main>
    </Screen>
  );
}
