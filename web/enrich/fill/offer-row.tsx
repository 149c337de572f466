import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {FillOffers, Trial} from '../../../zero-schema/enrich/fill/offer.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {Choices, Listed} from './use-choices.ts';

export type RowContext = {
  choices: Choices;
  emptyCells: FillOffers['emptyCells'];
  trial: Trial | undefined;
  triedKeys: readonly string[];
};

function TrialResult({trial, packKey}: {trial: Trial | undefined; packKey: string}): ReactNode {
  const result = trial?.packs[packKey];
  if (!result?.tried)
    return <span className="muted">{trial?.isOver ? 'Nothing to fill in those rows' : 'Looking…'}</span>;
  const {found, tried, example, problem} = result;
  const words = example ? shortUrl(example) : (problem ?? (trial?.isOver ? 'None found' : ''));
  return (
    <>
      <Chip tone={found >= tried * 0.7 ? 'green' : found > 0 ? 'amber' : 'grey'}>
        {found} of {tried}
      </Chip>
      <span className="muted clip" title={words}>
        {words}
      </span>
    </>
  );
}

export function OfferRow({offer, choices, emptyCells, trial, triedKeys}: RowContext & {offer: Listed}): ReactNode {
  const {sheet, columns} = useSheet();
  const {pack, hint} = offer;
  const columnId = choices.columnOf(offer);
  const isChosen = choices.isChosen(offer);
  const taken = new Set([sheet.nameColumnId, sheet.websiteColumnId, ...Object.values(sheet.targets)]);
  const open = columns.filter(({id}) => id === offer.columnId || id === columnId || !taken.has(id));
  return (
    <li className="fill-row">
      <label className="row">
        <input
          type="checkbox"
          aria-label={pack.name}
          checked={isChosen}
          onChange={event => choices.choose([pack.key], event.target.checked)}
        />
        <span className="grow">
          <strong>{pack.name}</strong>
          <span className="muted clip" title={hint}>
            {hint}
          </span>
        </span>
      </label>
      <select
        className={`fill-target ${columnId ? '' : 'muted'}`}
        aria-label={`Column for ${pack.name}`}
        value={columnId ?? ''}
        onChange={event => choices.aim(offer, event.target.value || null)}
      >
        <option value="">+ New column</option>
        {open.map(({id, name}) => (
          <option key={id} value={id}>
            {id in emptyCells ? `${name} · ${figure(emptyCells[id] ?? 0)} empty` : name}
          </option>
        ))}
      </select>
      <span className="row grow">
        {triedKeys.includes(pack.key) && <TrialResult trial={trial} packKey={pack.key} />}
      </span>
    </li>
  );
}
