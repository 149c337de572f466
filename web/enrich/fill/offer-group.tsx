import {ChevronDown, ChevronRight} from 'lucide-react';
import type {ReactNode} from 'react';
import {useState} from 'react';
import type {RowContext} from './offer-row.tsx';
import {OfferRow} from './offer-row.tsx';
import type {Listed} from './use-choices.ts';

const NAMED = 3;

type OfferGroupProps = RowContext & {name: string; offers: readonly Listed[]; children?: ReactNode};

/** Several offers folded into one row. Those that are chosen always show. */
export function OfferGroup({name, offers, children, ...context}: OfferGroupProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const {isChosen} = context.choices;
  const names = offers.map(({pack}) => pack.name);
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  const Arrow = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <button type="button" className="fill-fold row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Arrow size={15} aria-hidden />
        <strong>{name}</strong>
        <span className="muted clip">{names.slice(0, NAMED).join(', ') + more}</span>
      </button>
      <ul className="fill-inner">
        {offers
          .filter(offer => isOpen || isChosen(offer))
          .map(offer => (
            <OfferRow key={offer.pack.key} offer={offer} {...context} />
          ))}
        {isOpen && children && <li className="fill-own">{children}</li>}
      </ul>
    </li>
  );
}
