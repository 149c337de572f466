import {X} from 'lucide-react';
import {Dialog as Radix} from 'radix-ui';
import {type ReactNode, useRef, useState} from 'react';
import {Button} from './button.tsx';

const DOUBLE_CLICK_MS = 600;

export type DialogProps = {title: string; width?: number; onClose(): void; children: ReactNode};

/** Open for as long as it is rendered. Focus goes back to where it was. */
export function Dialog({title, width = 520, onClose, children}: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  const pressedAt = useRef(-Infinity);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="backdrop" />
        <Radix.Content
          className="dialog stack"
          style={{width}}
          aria-describedby={undefined}
          onPointerDown={event => {
            pressedAt.current = event.timeStamp;
          }}
          // A dialog may shrink under a double click, whose second half must not close it.
          onPointerDownOutside={event =>
            event.timeStamp - pressedAt.current < DOUBLE_CLICK_MS && event.preventDefault()
          }
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <Radix.Title style={{paddingRight: 32}}>{title}</Radix.Title>
          {children}
          <Radix.Close asChild>
            <Button look="quiet" aria-label="Close" style={{position: 'absolute', top: 12, right: 12}}>
              <X size={16} />
            </Button>
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
