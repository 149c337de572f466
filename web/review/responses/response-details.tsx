import {type ReactNode, useRef, useState} from 'react';
import {flushSync} from 'react-dom';
import {promptOfPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {AllFields} from '../../enrich/fires/all-fields.tsx';
import {ReceiptView} from '../../enrich/fires/receipt-view.tsx';
import {ConnectorPalette} from '../../enrich/prompts/connector-palette.tsx';
import {FilledPrompt, useFilled} from '../../enrich/prompts/prompt-parts.tsx';
import type {Row} from '../../sheets/records/row-store.ts';
import type {ShownResponse} from './response.ts';

const TABS = [
  {label: 'Prompt', key: 'p'},
  {label: 'Receipt', key: 'r'},
  {label: 'Fields', key: 'd'},
  {label: 'Connectors', key: 'c'},
] as const;
type Tab = (typeof TABS)[number]['label'];

type Props = {pack: Pack; row: Row; response: ShownResponse | undefined};

/** Beside a response: what was asked, the receipt, the record, and the connectors. */
export function ResponseDetails({pack, row, response}: Props): ReactNode {
  const [tab, setTab] = useState<Tab>('Prompt');
  const body = useRef<HTMLDivElement>(null);
  const parts = useFilled(promptOfPack(pack).template, row);
  const sent = response?.fire?.input.params.prompt;
  const isCurrent = sent === undefined || sent === parts.map(({text}) => text).join('');
  function show(label: Tab): void {
    flushSync(() => setTab(label));
    if (label === 'Connectors') body.current?.querySelector<HTMLElement>('button:enabled')?.focus();
  }
  useCommands(
    TABS.map(({label, key}) => ({
      label: `Show the ${label.toLowerCase()}`,
      group: 'Response',
      keys: [key],
      run: () => show(label),
    })),
    {priority: 2},
  );
  return (
    <div className="card inspector">
      <div className="row inspector-head" role="tablist" aria-label="Details">
        {TABS.map(({label, key}) => (
          <button
            key={label}
            type="button"
            className="tab"
            role="tab"
            aria-selected={label === tab}
            onClick={() => setTab(label)}
          >
            {label} <kbd aria-hidden>{key.toUpperCase()}</kbd>
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div ref={body} className="inspector-body" role="tabpanel" aria-label={tab} tabIndex={0}>
        {tab === 'Prompt' && (
          <div className="stack tight">
            {!isCurrent && (
              <>
                <h3>As it was sent</h3>
                <p className="prompt-text">{sent}</p>
                <h3>As a re-fire would send it</h3>
              </>
            )}
            <FilledPrompt parts={parts} />
          </div>
        )}
        {tab === 'Receipt' &&
          (response ? <ReceiptView fireId={response.id} /> : <p className="muted">There is no receipt yet.</p>)}
        {tab === 'Fields' && <AllFields row={row} />}
        {tab === 'Connectors' && <ConnectorPalette row={row} />}
      </div>
    </div>
  );
}
