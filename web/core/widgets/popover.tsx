import {Popover as Radix} from 'radix-ui';
import type {ReactElement, ReactNode} from 'react';

export type PopoverProps = {
  trigger: ReactElement;
  label: string;
  width?: number;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  children: ReactNode;
};

export function Popover({trigger, label, width = 320, children, ...control}: PopoverProps): ReactNode {
  return (
    <Radix.Root {...control}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="popover stack"
          style={{width}}
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
