import './queue.css';
import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {figure} from '../../../zero-schema/core/words.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useItemsLeft, useTally} from './use-tally.ts';

/** Goes to the queue, or back to the grid, with the pack and the filter as they are. */
export function useGoTo(): (screen: 'queue' | 'grid') => void {
  const {sheet} = useSheet();
  const [, navigate] = useLocation();
  return screen => navigate(`/sheets/${sheet.id}${screen === 'queue' ? '/queue' : ''}${location.search}`);
}

export function QueueButton(): ReactNode {
  const {sheet, bundle, isFocused} = useSheet();
  const goTo = useGoTo();
  const left = useItemsLeft();
  const tally = useTally(left);
  const open = (): void => goTo('queue');
  useCommands([
    {label: 'Open the review queue', group: 'Review queue', keys: ['q'], disabled: sheet.kind !== 'list', run: open},
  ]);
  if (!left) return null;
  if (!isFocused) {
    return (
      <Button look="primary" hint="Q" title={tally} onClick={open}>
        Review {figure(left)}
      </Button>
    );
  }
  return (
    <>
      <span className="muted queue-tally">
        <span>{tally}</span>
      </span>
      <Button
        look={bundle.packs.some(({shape}) => shape === 'list') ? 'primary' : undefined}
        hint="Q"
        title={tally}
        onClick={open}
      >
        Review queue
      </Button>
    </>
  );
}
