import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useMemo} from 'react';
import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {bundlesOf, packLibrary} from '../../../zero-schema/packs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {FirstScreen} from '../../../zero-schema/sheets/records/first-screen.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {attachedPacks} from '../../../zero-schema/sheets/targets/suggestion.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useFeatures} from '../../core/shell/feature.tsx';
import {type Link, takesWrites, useLink} from '../../core/sync/connection.ts';
import {useHasAssignees} from '../team/use-has-assignees.ts';
import type {OpenSheet} from './open-sheet.ts';
import {SheetContext} from './sheet-context.ts';
import {orStandIn} from './use-first-screen.ts';
import {useSheetRows} from './use-sheet-rows.ts';
import {useViewState} from './view-state.ts';

function whyReadOnly(sheet: Sheet, role: Role, link: Link): string | null {
  if (role === 'viewer') return 'You are a viewer here: you can read and export, but not change anything.';
  if (!takesWrites(link)) return `You are ${link === 'offline' ? 'offline' : 'signed out'}, so editing is paused.`;
  if (sheet.status === 'importing') return 'This sheet is read-only until its import ends.';
  return sheet.archivedAt === null ? null : 'This sheet is archived. Restore it to change it.';
}

type SheetProviderProps = {sheet: Sheet; first: FirstScreen | undefined; children: ReactNode};

export function SheetProvider({sheet, first, children}: SheetProviderProps): ReactNode {
  const {identity, provisions} = useSession();
  const [{bundleKey, unfoldedKey}] = useViewState();
  const columns = orStandIn(useQuery(queries.sheets.columns({sheetId: sheet.id})), first?.columns);
  const storedPacks = orStandIn(useQuery(queries.fires.packs()), first?.packs);
  const accounts = orStandIn(useQuery(queries.fires.accounts()), first?.accounts);
  const packs = useMemo(() => packLibrary(storedPacks), [storedPacks]);
  const bundles = useMemo(() => bundlesOf(packs), [packs]);
  const filled = useMemo(() => attachedPacks(sheet, columns, packs), [sheet, columns, packs]);
  const isFocused = bundleKey !== null || sheet.kind !== 'list';
  const unfolded = isFocused ? undefined : filled.find(({key}) => key === unfoldedKey);
  const wantedKey = bundleKey ?? (filled[0] && bundleKeyOf(filled[0]));
  const bundle = bundles.find(({key}) => key === wantedKey) ?? bundles[0];
  const surfaces = useFeatures().flatMap(feature => (isFocused ? feature.surfaces : feature.tableSurface) ?? []);
  const surface = bundle && surfaces.find(each => each.fits(sheet, bundle));
  if (!bundle || !surface) throw new Error('No pack can be shown for this sheet.');

  const {store, view} = useSheetRows(sheet.id, first);
  const hasAssignees = useHasAssignees(view.link);
  const readOnly = whyReadOnly(sheet, identity.role, useLink());
  const open = useMemo<OpenSheet>(() => {
    const setup = {provisions, accounts, isSample: sheet.isSample};
    return {
      sheet,
      columns,
      packs,
      isFocused,
      filled,
      unfolded,
      bundle,
      surface,
      setup,
      store,
      view,
      readOnly,
      hasAssignees,
    };
  }, [
    sheet,
    columns,
    packs,
    isFocused,
    filled,
    unfolded,
    bundle,
    surface,
    provisions,
    accounts,
    store,
    view,
    readOnly,
    hasAssignees,
  ]);

  return <SheetContext value={open}>{children}</SheetContext>;
}
