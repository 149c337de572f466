import {type ReactNode, useState} from 'react';
import {isMatchPack, registerOf} from '../../../zero-schema/enrich/registers/packs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {PackRow} from '../fires/pack-row.ts';
import {SearchDialog, type Searched} from './search-dialog.tsx';

function Search({at: {row, pack, subject, binding}, registerId}: {at: PackRow; registerId: string}): ReactNode {
  const disabled = useSheet().readOnly !== null;
  const [searched, setSearched] = useState<Searched>();
  const seen = cellText(row.record, binding.target?.id);
  const open = (): void => setSearched({registerId, packKey: pack.key, recordId: row.id, name: subject.name, seen});
  useCommands([{label: 'Search the register', group: 'On a match', keys: ['s'], disabled, run: open}], {priority: 1});
  return (
    <>
      <Button hint="S" disabled={disabled} onClick={open}>
        Search
      </Button>
      {searched && <SearchDialog {...searched} onClose={() => setSearched(undefined)} />}
    </>
  );
}

/** Nothing, unless the pack matches against a loaded register. */
export function SearchByHand({at}: {at: PackRow | undefined}): ReactNode {
  const registerId = at && isMatchPack(at.pack) && registerOf(at.pack);
  return registerId ? <Search at={at} registerId={registerId} /> : null;
}
