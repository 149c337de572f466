import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {queries} from '../../zero-schema/queries.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {dateTime} from '../core/widgets/format.ts';
import {ReceiptView} from '../enrich/fires/receipt-view.tsx';
import {Pairs} from '../enrich/fires/request-text.tsx';

const STEP_WORDS: Record<string, string> = {check: 'Check', preview: 'Preview', fetch: 'Whole text'};

export function Receipts({source}: {source: Source}): ReactNode {
  const [fires, result] = useQuery(queries.sources.fires({recordId: source.id}));
  const [picked, setPicked] = useState<string>();
  const shown = fires.find(({id}) => id === picked) ?? fires.find(({stepId}) => stepId === 'check') ?? fires[0];
  if (!shown)
    return <p className="muted">{result.type === 'complete' ? 'This pool has not read it yet.' : 'Loading…'}</p>;
  return (
    <div className="stack tight">
      {fires.length > 1 && (
        <select
          className="input"
          aria-label="Which receipt"
          value={shown.id}
          onChange={event => setPicked(event.target.value)}
        >
          {fires.map(({id, stepId, createdAt}) => (
            <option key={id} value={id}>
              {STEP_WORDS[stepId]}, {dateTime(createdAt)}
            </option>
          ))}
        </select>
      )}
      <ReceiptView fireId={shown.id} />
    </div>
  );
}

export function Provenance({source}: {source: Source}): ReactNode {
  const {gate, ruling, fetched, record} = source;
  const ways = gate.ways.map(
    ({tool, query, detail}) => ['Found by', `${tool}, “${query}”${detail && `, ${detail}`}`] as const,
  );
  return (
    <Pairs
      pairs={[
        ['Cite as', `[^${source.citeId}]`],
        ['Origin', gate.origin],
        ...ways,
        ['Checked', ruling ? dateTime(ruling.at) : '—'],
        ['Fetched whole', fetched ? `${dateTime(fetched.at)}, by the ${fetched.reader} reader` : '—'],
        ['Published', fieldText(record, 'published') || '—'],
        ['Confidence', ruling?.confidence ?? '—'],
        ['Normalised URL', source.key],
        ['Source id', gate.lineage],
      ]}
    />
  );
}
