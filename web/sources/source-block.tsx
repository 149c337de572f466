import '../enrich/fires/fires.css';
import './sources.css';
import type {ReactNode} from 'react';
import {useCommands} from '../core/commands/commands.ts';
import type {BlockProps} from '../sheets/records/open-sheet.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {Provenance, Receipts} from './provenance.tsx';
import {SourceSearch} from './search-form.tsx';
import {SourceCard} from './source-card.tsx';
import {SourceText} from './source-text.tsx';
import {useSourceActions} from './use-source-actions.ts';
import {useSource} from './use-sources.ts';

const TABS = [
  {name: 'text', label: 'Text and extracts', Panel: SourceText},
  {name: 'search', label: 'Search', Panel: SourceSearch},
  {name: 'receipt', label: 'Receipt', Panel: Receipts},
  {name: 'provenance', label: 'Provenance', Panel: Provenance},
] as const;

export function SourceBlock({row, open}: BlockProps): ReactNode {
  const {view} = useSheet();
  const source = useSource(row.id);
  const {show} = useSourceActions();
  function close(): void {
    view.open.set(null);
    view.goTo(row.id);
  }
  useCommands([{label: 'Close the row', group: 'On a source', keys: ['escape'], run: close}], {priority: 1});
  if (!source) return <p className="muted">Loading the source…</p>;

  const usual = source.ruling?.excerpt || source.fetched || source.gate.body ? TABS[0] : TABS[2];
  const tab = TABS.find(({name}) => name === open.tab) ?? usual;
  return (
    <div className="results source-block" key={source.id}>
      <SourceCard source={source} form={open.tab} />
      <div className="card inspector">
        <div className="row inspector-head" role="tablist" aria-label="Details">
          {TABS.map(({name, label}) => (
            <button
              key={name}
              type="button"
              className="tab"
              role="tab"
              aria-selected={name === tab.name}
              onClick={() => show(source, name)}
            >
              {label}
            </button>
          ))}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
        <div className="inspector-body" role="tabpanel" aria-label={tab.label} tabIndex={0}>
          <tab.Panel source={source} />
        </div>
      </div>
    </div>
  );
}
