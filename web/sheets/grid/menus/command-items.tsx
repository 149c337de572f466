import type {ReactNode} from 'react';
import type {Command} from '../../../core/commands/commands.ts';
import {keyWords} from '../../../core/commands/keys.ts';
import {MenuItem, MenuLine} from '../../../core/widgets/menu.tsx';

export type MenuEntry = Pick<Command, 'label' | 'keys' | 'disabled' | 'run'> & {
  /** For one that has no use for the focus, and so need not wait for the menu to give it back. */
  runsBeforeClosing?: boolean;
};

/** Groups of commands with lines between them. `choose` decides when the chosen one runs. */
export function CommandItems({
  groups,
  choose,
}: {
  groups: readonly (readonly MenuEntry[])[];
  choose(run: () => unknown): void;
}): ReactNode {
  return groups
    .filter(group => group.length > 0)
    .flatMap((group, index) => [
      index > 0 && <MenuLine key={`before ${group[0]?.label}`} />,
      ...group.map(({label, keys, disabled, run, runsBeforeClosing}) => (
        <MenuItem key={label} disabled={disabled} onSelect={() => (runsBeforeClosing ? run() : choose(run))}>
          <span className="grow">{label}</span>
          {keys?.[0] && <kbd aria-hidden>{keyWords(keys[0])}</kbd>}
        </MenuItem>
      )),
    ]);
}
