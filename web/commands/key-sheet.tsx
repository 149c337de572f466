import {type ReactNode, useEffect, useState} from 'react';
import {Dialog} from '../ui/dialog.tsx';
import {commandSets, useCommands} from './commands.ts';
import {handleKey, keyWords} from './keys.ts';

function KeySheet({onClose}: {onClose(): void}): ReactNode {
  const withKeys = commandSets.get().flatMap(set => set.commands.current.filter(command => command.keys?.length));
  const distinct = new Map(withKeys.map(command => [command.label, command]));
  return (
    <Dialog title="Keys" width={760} onClose={onClose}>
      <p className="muted">
        On a data cell, typing edits. On a connector cell or a row number, letters are commands. An open row adds more.
      </p>
      <div style={{columns: 2, columnGap: 32}}>
        {[...Map.groupBy(distinct.values(), command => command.group)].map(([group, commands]) => (
          <section key={group} className="stack tight" style={{breakInside: 'avoid', marginBottom: 16}}>
            <h3>{group}</h3>
            {commands.map(({label, keys = []}) => (
              <p key={label} className="row">
                <span className="grow">{label}</span>
                {keys.map(key => (
                  <kbd key={key}>{keyWords(key)}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}

/** Listens for keys on every page, ahead of the grid, and shows them all on "?". */
export function Keys(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    window.addEventListener('keydown', handleKey, {capture: true});
    return () => window.removeEventListener('keydown', handleKey, {capture: true});
  }, []);
  useCommands([{label: 'Show all keys', group: 'Anywhere', keys: ['?'], run: () => setOpen(true)}]);
  return open && <KeySheet onClose={() => setOpen(false)} />;
}
