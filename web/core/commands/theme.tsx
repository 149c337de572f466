import {Check} from 'lucide-react';
import {type ReactNode, useLayoutEffect} from 'react';
import {MenuItem, MenuLine} from '../widgets/menu.tsx';
import {Store, useStore} from '../widgets/store.ts';
import {useCommands} from './commands.ts';

const KEY = 'winnow-colour-scheme';
const SYSTEM = 'light dark';
const THEMES = [
  ['light', 'Light theme'],
  ['dark', 'Dark theme'],
  [SYSTEM, 'System theme'],
] as const;

const scheme = new Store(localStorage.getItem(KEY) ?? SYSTEM);

function choose(next: string): void {
  localStorage.setItem(KEY, next);
  scheme.set(next);
}

export function Theme(): null {
  const chosen = useStore(scheme);
  useLayoutEffect(() => {
    document.documentElement.dataset.scheme = chosen;
  }, [chosen]);
  useCommands(THEMES.map(([value, label]) => ({label, group: 'Anywhere', run: () => choose(value)})));
  return null;
}

export function ThemeItems(): ReactNode {
  const chosen = useStore(scheme);
  return (
    <>
      <MenuLine />
      {THEMES.map(([value, label]) => (
        <MenuItem key={value} role="menuitemradio" aria-checked={value === chosen} onSelect={() => choose(value)}>
          <span className="grow">{label}</span>
          {value === chosen && <Check size={14} />}
        </MenuItem>
      ))}
      <MenuLine />
    </>
  );
}
