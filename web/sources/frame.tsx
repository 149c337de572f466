import './sources.css';
import {type ComponentType, type ReactNode, useState} from 'react';
import {Link, useLocation} from 'wouter';
import {counted} from '../../zero-schema/core/words.ts';
import {useCommands} from '../core/commands/commands.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {useSearches, useSources} from './use-sources.ts';

const SCREENS = {Sources: '', Sections: '/sections', Searches: '/searches', Draft: '/draft'};

/** A part that is there only in a source pool. */
export const inPools = (Part: ComponentType): ComponentType =>
  function InPools(): ReactNode {
    return useSheet().sheet.kind === 'sources' && <Part />;
  };

export function PoolScreens(): ReactNode {
  const {sheet} = useSheet();
  const [location, navigate] = useLocation();
  const screens = Object.entries(SCREENS).map(([name, path]) => ({name, href: `/sheets/${sheet.id}${path}`}));
  useCommands(
    screens.map(({name, href}) => ({label: `Go to ${name}`, group: 'Source pool', run: () => navigate(href)})),
  );
  return (
    <nav className="row pool-screens" aria-label="Source pool">
      {screens.map(({name, href}) => (
        <Link key={name} href={href} aria-current={location === href ? 'page' : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

/** Shows the checks' progress, and then what the latest import warned of, until that has been read. */
export function PoolBanner(): ReactNode {
  const {sheet} = useSheet();
  const sources = useSources();
  const latest = useSearches().find(({kind}) => kind === 'import');
  const storageKey = `winnow.read-warnings.${sheet.id}`;
  const [read, setRead] = useState(() => localStorage.getItem(storageKey));
  const waiting = sources.filter(({gate}) => gate.checking).length;
  if (waiting > 1) {
    return (
      <div className="banner" role="status">
        <progress value={sources.length - waiting} max={sources.length} aria-label="Checks" />
        {counted(waiting, 'source')} still to check.
      </div>
    );
  }
  if (!latest?.warnings.length || read === latest.id) return null;
  function dismiss(): void {
    localStorage.setItem(storageKey, latest?.id ?? '');
    setRead(latest?.id ?? null);
  }
  return (
    <div className="banner warn" role="status">
      <span className="clip">
        The import has {counted(latest.warnings.length, 'warning')}. {latest.warnings.join(' ')}
      </span>
      <Link href={`/sheets/${sheet.id}/searches`}>Details</Link>
      <button type="button" className="link" onClick={dismiss}>
        Hide
      </button>
    </div>
  );
}
