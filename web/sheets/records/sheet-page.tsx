import {KeyHints} from './key-hints.tsx';
import './sheet.css';
import {useQuery} from '@rocicorp/zero/react';
import {memo, type ReactNode, useMemo} from 'react';
import {Link, useParams} from 'wouter';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {useSession} from '../../core/accounts/session.ts';
import {Slot, useFeatures} from '../../core/shell/feature.tsx';
import {Screen} from '../../core/shell/screen.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {LaterSlot} from './later-slot.tsx';
import {NoWindowBanner} from './no-window-banner.tsx';
import {RecordsScreen} from './records-screen.tsx';
import {useSheet} from './sheet-context.ts';
import {SheetProvider} from './sheet-provider.tsx';
import {SheetTabs} from './sheet-tabs.tsx';
import {orStandIn, useFirstScreen} from './use-first-screen.ts';

function AfterTitle(): ReactNode {
  const {sheet, store} = useSheet();
  const size = useStore(store.size);
  const loaded = useStore(store.loaded);
  const isViewer = useSession().identity.role === 'viewer';
  return (
    <>
      <Slot name="sheetTitle" />
      <span className="muted">{loaded ? counted(size, 'record') : 'Loading…'}</span>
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
  const {id} = useSheet().sheet;
  const latest = useQuery(queries.sheets.all())[0].find(sheet => sheet.id === id);
  if (latest?.status !== 'importing') return null;
  const {importDone, importTotal} = latest;
  return (
    <div className="banner" role="status">
      <progress value={importTotal > 0 ? importDone : undefined} max={importTotal} aria-label="Import" />
      {importTotal > 0
        ? `Importing ${figure(importDone)} of ${counted(importTotal, 'record')}`
        : `Reading the rest of the file: ${counted(importDone, 'row')} so far`}
      . The sheet is read-only until the import is done.
    </div>
  );
}

/** Memoised, so that a new filter or sort in the address draws only the parts that read it. */
const SheetScreen = memo(function SheetScreen({screen}: {screen: string | undefined}): ReactNode {
  const {sheet, surface} = useSheet();
  const pages = useFeatures().flatMap(feature => feature.sheetPages ?? []);
  const page = pages.find(({path}) => path === screen);
  const Page = page?.Page;
  return (
    <Screen
      title={sheet.name}
      afterTitle={<AfterTitle />}
      centre={sheet.kind === 'list' ? <SheetTabs /> : <LaterSlot name="sheetHeaderCentre" waits={!Page} />}
      end={<LaterSlot name="sheetHeaderEnd" waits={!Page} />}
      footer={<KeyHints hints={(page ?? surface).hints ?? []} isGrid={!page} />}
    >
      <ImportProgress />
      <NoWindowBanner />
      <Slot name="sheetBanner" />
      <div className="sheet-body">
        <main className="sheet-main">{Page ? <Page /> : <RecordsScreen />}</main>
        <Slot name="sheetPanel" />
      </div>
    </Screen>
  );
});

/** The same object while only an import's count changes, since everything that reads the sheet would start afresh. */
function useWithoutProgress(sheet: Sheet | undefined): Sheet | undefined {
  const text = sheet && JSON.stringify({...sheet, importDone: 0});
  return useMemo(() => text && JSON.parse(text), [text]);
}

export function SheetPage(): ReactNode {
  const {sheetId, screen} = useParams<{sheetId: string; screen?: string}>();
  const first = useFirstScreen(sheetId);
  const sheets = useQuery(queries.sheets.all());
  const sheet = useWithoutProgress(orStandIn(sheets, first && [first.sheet]).find(({id}) => id === sheetId));
  if (sheet) {
    return (
      <SheetProvider key={sheet.id} sheet={sheet} first={first}>
        <SheetScreen screen={screen} />
      </SheetProvider>
    );
  }
  const missing = sheets[1].type === 'complete';
  return (
    <Screen title={missing ? 'Not found' : 'Loading…'}>
      <main className="centred">
        {missing ? <h2>There is no such sheet in your workspace</h2> : <p className="muted">Loading the sheet…</p>}
        {missing && <Link href="/">Back to your sheets</Link>}
      </main>
    </Screen>
  );
}
