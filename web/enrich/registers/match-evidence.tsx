import type {ReactNode} from 'react';
import type {Candidate} from '../../../zero-schema/enrich/registers/register.ts';
import type {Item} from '../../../zero-schema/schema.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {SideBySide} from './comparison.tsx';

export function MatchEvidence({item}: {item: Item}): ReactNode {
  const candidate = item.details.candidate as Candidate | undefined;
  return candidate ? <SideBySide candidate={candidate} url={item.url} /> : <ColumnEvidence item={item} />;
}

export const ColumnEvidence = ({item}: {item: Item}): ReactNode => (
  <div className="stack tight">
    <p>{item.quote}</p>
    <OutsideLink url={item.url}>The whole entry of {item.title}</OutsideLink>
  </div>
);
