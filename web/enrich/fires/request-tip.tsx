import './fires.css';
import {type ReactNode, useEffect, useState} from 'react';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {costWords} from '../../core/widgets/format.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import type {PackRow} from './pack-row.ts';
import {Pairs} from './request-text.tsx';

type Pointed = {at: PackRow; step: Step; advice: string; chip: HTMLElement};

/** The status under the pointer. One tip serves them all, so that a cell stays cheap to draw. */
export const pointedAt = new Store<Pointed | null>(null);

/** A pointer that is only passing asks the server nothing. */
const REST_MS = 450;
const [WIDTH, GAP] = [420, 6];

function Tip({at, step, advice, chip}: Pointed): ReactNode {
  const {result: preview, problem} = useRead(previewFire, {recordId: at.row.id, packKey: at.pack.key, stepId: step.id});
  const {left, top, bottom} = chip.getBoundingClientRect();
  const side = top > innerHeight / 2 ? {bottom: innerHeight - top + GAP} : {top: bottom + GAP};
  const request = preview?.request;
  return (
    <div
      className="popover request-tip stack tight"
      role="tooltip"
      style={{...side, width: WIDTH, left: Math.max(GAP, Math.min(left, innerWidth - WIDTH - GAP))}}
    >
      {request ? (
        <>
          <p>
            <strong>{stepLabel(step)}</strong> sends this first. Cost: {costWords(preview.credits)}.
          </p>
          <div className="wire">
            {request.method} {request.url}
            <Pairs pairs={URL.parse(request.url)?.searchParams ?? []} />
          </div>
        </>
      ) : (
        !preview && <p>{problem ?? 'Building the request…'}</p>
      )}
      <p className="muted">{advice} P or a right-click opens the whole request.</p>
    </div>
  );
}

export function RequestTip(): ReactNode {
  const pointed = useStore(pointedAt);
  const [rested, setRested] = useState<Pointed | null>(null);
  useEffect(() => {
    if (!pointed) return;
    const timer = setTimeout(() => setRested(pointed), REST_MS);
    const done = new AbortController();
    for (const type of ['keydown', 'wheel'])
      addEventListener(type, () => pointedAt.set(null), {capture: true, passive: true, signal: done.signal});
    return () => {
      clearTimeout(timer);
      done.abort();
    };
  }, [pointed]);
  return pointed && pointed === rested && pointed.chip.isConnected && <Tip {...pointed} />;
}
