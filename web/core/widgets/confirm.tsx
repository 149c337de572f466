import {type ReactNode, useRef} from 'react';
import {useCommands} from '../commands/commands.ts';
import {keyWords} from '../commands/keys.ts';
import {Button} from './button.tsx';
import {Dialog} from './dialog.tsx';

type ConfirmProps = {
  title: string;
  action: string;
  disabled?: boolean;
  /** For what cannot be undone. Only a click or Ctrl+Enter confirms it, which no sentence can type. */
  deliberate?: boolean;
  onConfirm(): unknown;
  onClose(): void;
  children: ReactNode;
};

/** A small form in a dialog. Enter confirms it. */
export function Confirm({title, action, disabled, deliberate, onConfirm, onClose, children}: ConfirmProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  function confirm(): void {
    onClose();
    onConfirm();
  }
  useCommands([{label: '', group: title, keys: ['mod+enter'], inText: true, disabled, run: confirm}], {within: form});
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        ref={form}
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          if (!deliberate) confirm();
        }}
      >
        {children}
        {deliberate ? (
          <div className="row end">
            <Button onClick={onClose}>Cancel</Button>
            <Button look="primary" hint={keyWords('mod+enter')} disabled={disabled} onClick={confirm}>
              {action}
            </Button>
          </div>
        ) : (
          // The action comes first for the keyboard, and last for the eye.
          <div className="row" style={{flexDirection: 'row-reverse'}}>
            <Button look="primary" type="submit" disabled={disabled}>
              {action}
            </Button>
            <Button onClick={onClose}>Cancel</Button>
          </div>
        )}
      </form>
    </Dialog>
  );
}
