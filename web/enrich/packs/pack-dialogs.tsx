import {type ReactNode, useEffect} from 'react';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {MenuItem, MenuLine} from '../../core/widgets/menu.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {firstPack} from '../fires/pack-row.ts';
import {copyOf, newPack} from './drafts.ts';
import {PackEditor} from './pack-editor.tsx';
import {PreviewsDialog} from './previews-dialog.tsx';

const shown = new Store<{kind: 'editor' | 'previews'; pack: Pack} | null>(null);

const edit = (pack: Pack): void => shown.set({kind: 'editor', pack});
const close = (): void => shown.set(null);

/** Prompts are packs too, but they have an editor of their own. */
function usePackCommands(): Command[] {
  const sheet = useSheet();
  const {bundle, view, readOnly} = sheet;
  const current = (): Pack => bundle.packs.find(({key}) => key === view.open.get()?.packKey) ?? firstPack(sheet);
  const isPrompt = isPromptPack(firstPack(sheet));
  const cannotEdit = readOnly !== null;
  const group = 'Packs';
  if (sheet.surface.Toolbar) return [];
  return [
    {
      label: 'Preview the first eight rows',
      group,
      keys: ['shift+p'],
      disabled: isPrompt,
      run: () => shown.set({kind: 'previews', pack: current()}),
    },
    {label: 'Edit this pack…', group, disabled: isPrompt || cannotEdit, run: () => edit(current())},
    {label: 'Copy this pack…', group, disabled: isPrompt || cannotEdit, run: () => edit(copyOf(current()))},
    {label: 'New pack…', group, disabled: cannotEdit, run: () => edit(newPack())},
  ];
}

export function PackMenuItems(): ReactNode {
  return (
    <>
      <MenuLine />
      {usePackCommands().map(({label, keys, disabled, run}) => (
        <MenuItem key={label} disabled={disabled} onSelect={run}>
          <span className="grow">{label}</span>
          {keys?.[0] && <kbd aria-hidden>{keyWords(keys[0])}</kbd>}
        </MenuItem>
      ))}
    </>
  );
}

export function PackDialogs(): ReactNode {
  const dialog = useStore(shown);
  useCommands(usePackCommands());
  useEffect(() => close, []);
  if (dialog?.kind === 'editor') return <PackEditor start={dialog.pack} onClose={close} />;
  return dialog && <PreviewsDialog start={dialog.pack} onEdit={edit} onClose={close} />;
}
