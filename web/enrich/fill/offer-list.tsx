import type {ReactNode} from 'react';
import {Fragment, useState} from 'react';
import {Link} from 'wouter';
import {QUESTIONS_GROUP} from '../../../zero-schema/enrich/fill/offer.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {OfferGroup} from './offer-group.tsx';
import type {RowContext} from './offer-row.tsx';
import {OfferRow} from './offer-row.tsx';
import {QuestionForm, TopicForm} from './own-words.tsx';
import type {Listed} from './use-choices.ts';

const OWN_GROUPS: readonly string[] = ['Facts', 'Address in parts', 'Pages', 'Social profiles', QUESTIONS_GROUP];

const MOST_UNFOLDED = 6;

type OfferListProps = RowContext & {offers: readonly Listed[]; onAdded(packKey: string): void};

export function OfferList({offers, onAdded, ...context}: OfferListProps): ReactNode {
  // Without websites, a register is the place to start. The order is kept while the dialog is open.
  const [isNamesOnly] = useState(useSheet().sheet.websiteColumnId === null);
  const groups = Map.groupBy(offers, ({group}) => group);
  const rows = (listed: readonly Listed[] = []): ReactNode =>
    listed.map(offer => <OfferRow key={offer.pack.key} offer={offer} {...context} />);
  const folded = (name: string, children?: ReactNode, group = name): ReactNode => (
    <OfferGroup name={name} offers={groups.get(group) ?? []} {...context}>
      {children}
    </OfferGroup>
  );
  const further = (
    <>
      {[...groups]
        .filter(([name]) => !OWN_GROUPS.includes(name))
        .map(([name, listed]) => (
          <Fragment key={name}>
            <h3 className="fill-heading">{name}</h3>
            <ul>
              {rows(listed.slice(0, MOST_UNFOLDED))}
              {listed.length > MOST_UNFOLDED && (
                <OfferGroup name="More" offers={listed.slice(MOST_UNFOLDED)} {...context} />
              )}
            </ul>
          </Fragment>
        ))}
      <p className="fill-own muted">
        Official names, numbers and income are in registers. <Link href="/registers">Load a register</Link>
      </p>
    </>
  );
  return (
    <div className="fill-list">
      {isNamesOnly && further}
      <div className="fill-row fill-heading">
        <h3>From its website, free</h3>
        <span>Goes into</span>
        <span>Trial</span>
      </div>
      <ul>
        {rows(groups.get('Facts'))}
        {folded('Address in parts')}
        {folded('Social profiles')}
        {folded('Pages', <TopicForm onAdded={onAdded} />)}
      </ul>
      {!isNamesOnly && further}
      <h3 className="fill-heading">{QUESTIONS_GROUP}</h3>
      <ul>
        {folded('Questions for funders', undefined, QUESTIONS_GROUP)}
        <li className="fill-own">
          <QuestionForm onAdded={onAdded} />
        </li>
      </ul>
    </div>
  );
}
