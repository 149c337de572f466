import type {ReactNode} from 'react';
import {Slot, type SlotName} from '../../core/shell/feature.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from './sheet-context.ts';

/** For parts that can follow the grid's first screen, which is then drawn without waiting for them. */
export function LaterSlot({name, waits = true}: {name: SlotName; waits?: boolean}): ReactNode {
  return (useStore(useSheet().store.drawn) || !waits) && <Slot name={name} />;
}
