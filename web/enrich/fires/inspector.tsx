import {type ReactNode, useState} from 'react';
import type {Fire, Item} from '../../../zero-schema/schema.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {showsConnectors} from '../../sheets/records/in-hand.tsx';
import type {OpenRow} from '../../sheets/records/row-view.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {CellEvidence} from '../evidence/cell-evidence.tsx';
import {Evidence} from '../evidence/evidence.tsx';
import {AllFields} from './all-fields.tsx';
import {FireChip, FireHistory} from './fire-history.tsx';
import type {PackRow} from './pack-row.ts';
import {ReceiptView} from './receipt-view.tsx';
import {RequestPreview} from './request-preview.tsx';

const TABS = {page: 'Evidence', request: 'Request', receipt: 'Receipt', history: 'History', fields: 'Fields'};
type Tab = keyof typeof TABS;

/** A longer value is cut in the list, and nobody should accept what they have not seen whole. */
const FITS_ITS_LINE = 50;

function EvidenceTab({at: {row, binding}, item}: {at: PackRow; item: Item | undefined}): ReactNode {
  if (item?.value && item.value.length > FITS_ITS_LINE) {
    return (
      <div className="stack tight">
        <strong className="page-text">{item.value}</strong>
        <Evidence item={item} />
      </div>
    );
  }
  if (item?.value || item?.snapshotId) return <Evidence item={item} />;
  if (!item && binding.target && isFilled(row.record, binding.target.id))
    return <CellEvidence key={row.id} record={row.record} columnId={binding.target.id} />;
  if (!item) return <p className="muted">The evidence for the selected suggestion appears here.</p>;
  return (
    <div className="stack tight">
      <OutsideLink url={item.url} />
      <p className="muted">{item.reasons.join(' · ')}</p>
      <p className="page-text">{item.excerpt || 'The page was not opened, so there is no text to show. O opens it.'}</p>
    </div>
  );
}

export type InspectorProps = {
  at: PackRow;
  open: OpenRow;
  fires: readonly Fire[];
  fire: Fire | undefined;
  candidate: Item | undefined;
  /** For candidates whose page is never read: the receipt comes first. */
  unread?: boolean;
};

/** The right-hand card of a block: the page, the request before firing, the receipt after, the history, the fields. */
export function Inspector({at, open, fires, fire, candidate, unread}: InspectorProps): ReactNode {
  const sheet = useSheet();
  const {view} = sheet;
  const [, update] = useViewState();
  const isPlain = !showsConnectors(sheet);
  const [picked, setPicked] = useState<{fireId: string; during: OpenRow}>();
  const asked = Object.keys(TABS).find((name): name is Tab => name === open.tab);
  const tab =
    asked ??
    ((candidate && !unread) || isPlain
      ? 'page'
      : at.state.runId || Object.keys(at.state.chips).length
        ? 'receipt'
        : 'request');
  const shown = fires.find(({id}) => picked?.during === open && id === picked.fireId) ?? fire;
  const step = at.pack.steps.find(({id}) => id === open.stepId) ?? at.next ?? at.pack.steps[0];
  const show = (name: Tab): void => view.open.set({...open, tab: name});
  function showReceipt(fireId: string): void {
    const during = {...open, tab: 'receipt'};
    setPicked({fireId, during});
    view.open.set(during);
  }
  useCommands([{label: 'Show the evidence', group: 'In an open row', keys: ['t'], run: () => show('page')}]);

  return (
    <div className="card inspector">
      <div className="row inspector-head">
        <div className="row grow" role="tablist" aria-label="Details">
          {Object.entries(TABS)
            .filter(([name]) => !isPlain || ['page', 'fields', tab].includes(name))
            .map(([name, label]) => (
              <button
                key={name}
                type="button"
                className="tab"
                role="tab"
                aria-selected={name === tab}
                onClick={() => show(name as Tab)}
              >
                {label}
                {name === 'history' && fires.length > 0 && ` ${fires.length}`}
              </button>
            ))}
        </div>
        {shown && !isPlain && <FireChip fire={shown} />}
        {isPlain && (
          <button type="button" className="link" onClick={() => update({unfoldedKey: at.pack.key})}>
            How it was found
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div className="inspector-body" role="tabpanel" aria-label={TABS[tab]} tabIndex={0}>
        {tab === 'page' && <EvidenceTab at={at} item={candidate} />}
        {tab === 'request' && step && (
          <RequestPreview key={`${at.row.id} ${at.pack.key} ${step.id}`} at={at} step={step} />
        )}
        {tab === 'receipt' &&
          (shown ? <ReceiptView fireId={shown.id} /> : <p className="muted">There is no receipt yet.</p>)}
        {tab === 'history' && <FireHistory at={at} fires={fires} onPick={showReceipt} />}
        {tab === 'fields' && <AllFields row={at.row} />}
      </div>
    </div>
  );
}
