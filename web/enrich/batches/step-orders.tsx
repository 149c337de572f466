import {Fragment, type ReactNode} from 'react';
import type {StepOrder} from '../../../zero-schema/enrich/batches/progress.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {costWords} from '../../core/widgets/format.ts';

/** The order in which rows walk the chain, and why. Packs of a bundle that walk alike are shown once. */
export function StepOrders({orders}: {orders: readonly StepOrder[]}): ReactNode {
  const alike = Map.groupBy(orders, ({steps, why, leftOut}) =>
    JSON.stringify([steps.map(({label}) => label), why, leftOut]),
  );
  return [...alike].map(([key, members]) => {
    const {steps = [], why, leftOut = []} = members[0] ?? {};
    return (
      <div key={key} className="stack tight">
        {orders.length > 1 && <strong>{members.map(({packName}) => packName).join(', ')}</strong>}
        <div className="row wrap">
          {steps.map(({id, label, credits}, index) => (
            <Fragment key={id}>
              {index > 0 && <span className="muted">then</span>}
              <Chip tone={credits > 0 ? 'amber' : 'grey'}>
                {label} · {costWords(credits)}
              </Chip>
            </Fragment>
          ))}
        </div>
        {why && <p className="muted">{why}</p>}
        {leftOut.length > 0 && <p className="muted">Left out: {leftOut.join('; ')}.</p>}
      </div>
    );
  });
}
