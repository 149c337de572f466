import {DropdownMenu as Radix} from 'radix-ui';
import type {ComponentProps, ReactElement, ReactNode} from 'react';

export function Menu({trigger, children}: {trigger: ReactElement; children: ReactNode}): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export const MenuItem = (props: ComponentProps<typeof Radix.Item>): ReactNode => (
  <Radix.Item className="menu-item" {...props} />
);

export const MenuLine = (): ReactNode => <Radix.Separator className="menu-line" />;
