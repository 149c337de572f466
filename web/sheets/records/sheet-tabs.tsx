import type {ReactNode} from 'react';
import {Link, useLocation, useParams} from 'wouter';
import {figure} from '../../../zero-schema/core/words.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useFeatures} from '../../core/shell/feature.tsx';
import {useStore} from '../../core/widgets/store.ts';
import type {MenuEntry} from '../grid/menus/command-items.tsx';
import {useSheet} from './sheet-context.ts';
import {queryWith, useViewState} from './view-state.ts';

/** Addresses of the sheet's screens that keep the pack, the filter and the sort. */
function useScreenLink(): (path: string) => string {
  const {sheet} = useSheet();
  useViewState();
  return path => {
    const query = queryWith({row: null});
    return `/sheets/${sheet.id}${path && `/${path}`}${query.size > 0 ? `?${query}` : ''}`;
  };
}

function Count({useCount}: {useCount(): number | undefined}): ReactNode {
  const count = useCount() ?? 0;
  return count > 0 && <span className="tab-count">{figure(count)}</span>;
}

export function SheetTabs(): ReactNode {
  const {screen = ''} = useParams<{screen?: string}>();
  const [, navigate] = useLocation();
  const linkTo = useScreenLink();
  // Counts can follow the grid's first screen, which is then drawn without waiting for them.
  const hasCounts = useStore(useSheet().store.drawn) || screen !== '';
  const tabs = useFeatures()
    .flatMap(feature => feature.sheetTabs ?? [])
    .sort((a, b) => a.order - b.order);
  useCommands(
    tabs.map(({path, label}) => ({
      label: `Go to ${label}`,
      group: 'Sheet',
      keys: path === '' ? ['alt+0'] : undefined,
      disabled: path === screen,
      run: () => navigate(linkTo(path)),
    })),
  );
  return (
    <nav className="sheet-tabs" aria-label="Sheet">
      {tabs.map(({path, label, useCount}) => (
        // After a click, Space and Enter belong to the screen that it opened.
        <Link
          key={path}
          onClick={event => event.detail > 0 && event.currentTarget.blur()}
          href={linkTo(path)}
          aria-current={path === screen ? 'page' : undefined}
        >
          {label} {hasCounts && useCount && <Count useCount={useCount} />}
        </Link>
      ))}
    </nav>
  );
}

/** The screens that have no tab, for the sheet's menu. */
export function useScreenEntries(): MenuEntry[] {
  const isList = useSheet().sheet.kind === 'list';
  const [, navigate] = useLocation();
  const linkTo = useScreenLink();
  return useFeatures()
    .flatMap(feature => feature.sheetPages ?? [])
    .flatMap(({path, menuLabel}) => (isList && menuLabel ? {label: menuLabel, run: () => navigate(linkTo(path))} : []));
}
