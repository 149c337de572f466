import {GripVertical} from 'lucide-react';
import {type DragEvent, type ReactNode, useLayoutEffect, useRef, useState} from 'react';
import {rankedIn} from '../../zero-schema/sources/ranking.ts';
import type {Source} from '../../zero-schema/sources/source.ts';
import {rankSource} from '../../zero-schema/sources/verbs.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {LookChip, statusLook, verdictLook} from './chips.tsx';
import {useSourceActions} from './use-source-actions.ts';

const STEPS: Record<string, 1 | -1> = {ArrowUp: -1, ArrowDown: 1};

export function RankedList({section, sources}: {section: string; sources: readonly Source[]}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const {nudge} = useSourceActions();
  const ranked = rankedIn(sources, section);
  const [drag, setDrag] = useState<{recordId: string; beforeId?: string | null}>();
  // A row that the browser moves loses its focus, so the handle that was being used takes it back.
  const inHand = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) inHand.current?.focus();
  });

  function aim(event: DragEvent, index: number): void {
    if (!drag) return;
    event.preventDefault();
    const {top, height} = event.currentTarget.getBoundingClientRect();
    const beforeId = ranked[event.clientY < top + height / 2 ? index : index + 1]?.id ?? null;
    if (beforeId !== drag.beforeId) setDrag({...drag, beforeId});
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    if (drag?.beforeId !== undefined) void act(rankSource, {section, recordId: drag.recordId, beforeId: drag.beforeId});
  }

  return (
    <ol
      className={`ranked ${drag?.beforeId === null ? 'drop-last' : ''}`}
      aria-label={`Ranking of ${section || 'the rest'}`}
    >
      {ranked.map((source, index) => (
        <li
          key={source.id}
          className={`row ${drag?.beforeId === source.id ? 'drop-before' : ''}`}
          draggable={readOnly === null}
          onDragStart={event => {
            event.dataTransfer.setData('text/plain', source.url);
            setDrag({recordId: source.id});
          }}
          onDragOver={event => aim(event, index)}
          onDrop={drop}
          onDragEnd={() => setDrag(undefined)}
        >
          <Button
            look="quiet"
            aria-label={`Move ${source.label}, now ${index + 1} of ${ranked.length}, with the up and down arrows`}
            disabled={readOnly !== null}
            onKeyDown={event => {
              const by = STEPS[event.key];
              if (!by) return;
              event.preventDefault();
              inHand.current = event.currentTarget;
              nudge(source, section, sources, by);
            }}
            onBlur={({currentTarget}) =>
              setTimeout(() => {
                if (inHand.current === currentTarget && document.activeElement !== currentTarget) inHand.current = null;
              })
            }
          >
            <GripVertical size={14} />
            {index + 1}
          </Button>
          <span className="clip grow">{source.label}</span>
          <LookChip look={verdictLook(source)} />
          <LookChip look={statusLook(source)} />
        </li>
      ))}
    </ol>
  );
}
