import './commands.css';
import {type ReactNode, useEffect, useState} from 'react';
import {Dialog} from '../widgets/dialog.tsx';
import {commandSets, useCommands} from './commands.ts';
import {handleKey, keyWords} from './keys.ts';

/** Commands that share a label, such as the four arrows, make one line. */
function keyLines(): {label: string; group: string; keys: string[]}[] {
  const withKeys = commandSets
    .get()
    .flatMap(set => set.commands.current.filter(command => command.label && command.keys?.length));
  return [...Map.groupBy(withKeys, command => command.label)].map(([label, same]) => ({
    label,
    group: same[0]?.group ?? '',
    keys: [...new Set(same.flatMap(command => command.keys ?? []))],
  }));
}

function KeySheet({onClose}: {onClose(): void}): ReactNode {
  return (
    <Dialog title="Keys" width={1100} onClose={onClose}>
      <p className="muted">
        On a data cell, typing edits. On a connector cell, a list cell or a row number, letters are commands. An open
        row adds more.
      </p>
      <div className="key-sheet">
        {[...Map.groupBy(keyLines(), line => line.group)].map(([group, lines]) => (
          <section key={group} className="stack tight">
            <h3>{group}</h3>
            {lines.map(({label, keys}) => (
              <p key={label} className="row">
                <span className="grow">{label}</span>
                <span className="row wrap end">
                  {keys.map(key => (
                    <kbd key={key}>{keyWords(key)}</kbd>
                  ))}
                </span>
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
  useCommands([{label: 'Show all keys', group: 'Anywhere', keys: ['?', 'mod+/'], run: () => setOpen(true)}]);
  return open && <KeySheet onClose={() => setOpen(false)} />;
}
