import './sheet.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link, useParams} from 'wouter';
import {queries} from '../../zero-schema/queries.ts';
import {useSession} from '../session/session.ts';
import {Slot, useFeatures} from '../shell/feature.tsx';
import {Screen} from '../shell/screen.tsx';
import {Chip} from '../ui/chip.tsx';
import {figure, plural} from '../ui/format.ts';
import {useStore} from '../ui/store.ts';
import {RecordsScreen} from './records-screen.tsx';
import {useSheet} from './sheet-context.ts';
import {SheetProvider} from './sheet-provider.tsx';

function AfterTitle(): ReactNode {
  const {sheet, store} = useSheet();
  const size = useStore(store.size);
  const loaded = useStore(store.loaded);
  const isViewer = useSession().identity.role === 'viewer';
  return (
    <>
      <Slot name="sheetTitle" />
      <span className="muted">{loaded ? plural(size, 'record') : `Loading… ${figure(size)} so far`}</span>
      {sheet.isSample && (
        <Chip tone="amber" title="Invented organisations, whose sites Winnow serves itself">
          Sample
        </Chip>
      )}
      {isViewer && <Chip>View only</Chip>}
    </>
  );
}

function ImportProgress(): ReactNode {
  const {status, importDone, importTotal} = useSheet().sheet;
  if (status !== 'importing') return null;
  return (
    <div className="banner" role="status">
      <progress value={importDone} max={importTotal} aria-label="Import" />
      Importing {figure(importDone)} of {plural(importTotal, 'record')}. The sheet is read-only until that is done.
    </div>
  );
}

function SheetScreen({screen}: {screen: string | undefined}): ReactNode {
  const {sheet, surface} = useSheet();
  const pages = useFeatures().flatMap(feature => feature.sheetPages ?? []);
  const page = pages.find(({path}) => path === screen);
  const Page = page?.Page;
  const hints = ((page ?? surface).hints ?? []).map(([keys, does]) => (
    <span key={keys}>
      <kbd>{keys}</kbd> {does}
    </span>
  ));
  return (
    <Screen
      title={sheet.name}
      afterTitle={<AfterTitle />}
      centre={<Slot name="sheetHeaderCentre" />}
      end={<Slot name="sheetHeaderEnd" />}
      footer={
        <>
          {hints}
          <span>
            <kbd>?</kbd> all keys
          </span>
        </>
      }
    >
      <ImportProgress />
      <Slot name="sheetBanner" />
      <div className="sheet-body">
        <main className="sheet-main">{Page ? <Page /> : <RecordsScreen />}</main>
        <Slot name="sheetPanel" />
      </div>
    </Screen>
  );
}

export function SheetPage(): ReactNode {
  const {sheetId, screen} = useParams<{sheetId: string; screen?: string}>();
  const [sheets, result] = useQuery(queries.sheets.all());
  const sheet = sheets.find(({id}) => id === sheetId);
  if (sheet) {
    return (
      <SheetProvider key={sheet.id} sheet={sheet}>
        <SheetScreen screen={screen} />
      </SheetProvider>
    );
  }
  const missing = result.type === 'complete';
  return (
    <Screen title={missing ? 'Not found' : 'Loading…'}>
      <main className="centred">
        {missing ? <h2>There is no such sheet in your workspace</h2> : <p className="muted">Loading the sheet…</p>}
        {missing && <Link href="/">Back to your sheets</Link>}
      </main>
    </Screen>
  );
}
