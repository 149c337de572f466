import type {ReactNode} from 'react';
import {useSearchParams} from 'wouter';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import {FillDialog} from './fill-dialog.tsx';

function ListFillButton(): ReactNode {
  const {sheet, isFocused, readOnly} = useSheet();
  // It is in the address, so that an import can open its new sheet on this question.
  const [params, setParams] = useSearchParams();
  const show = (isShown: boolean): void => setParams(queryWith({fill: isShown ? '' : null}), {replace: true});
  useCommands([{label: 'Fill columns…', group: 'Sheet', disabled: readOnly !== null, run: () => show(true)}]);
  const isUnfilled = Object.keys(sheet.targets).length === 0;
  return (
    <>
      {/* With one pack in focus, the toolbar's room goes to firing it. */}
      {!isFocused && (
        <Button
          look={isUnfilled ? 'primary' : undefined}
          title={readOnly ?? undefined}
          disabled={readOnly !== null}
          onClick={() => show(true)}
        >
          Fill columns…
        </Button>
      )}
      {params.has('fill') && <FillDialog onClose={() => show(false)} />}
    </>
  );
}

export const FillButton = (): ReactNode => useSheet().sheet.kind === 'list' && <ListFillButton />;
