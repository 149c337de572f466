import type {ReactNode} from 'react';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';

export type ConfirmProps = {
  title: string;
  action: string;
  disabled?: boolean;
  onConfirm(): unknown;
  onClose(): void;
  children: ReactNode;
};

/** A small form in a dialog. Enter confirms it. */
export function Confirm({title, action, disabled, onConfirm, onClose, children}: ConfirmProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          onClose();
          onConfirm();
        }}
      >
        {children}
        <div className="row pulse-confirm">
          <Button look="primary" type="submit" disabled={disabled}>
            {action}
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}
