import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {Chip, scoreTone} from '../core/widgets/chip.tsx';
import type {Line} from '../sheets/records/open-sheet.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {statusLook, verdictLook} from './chips.tsx';
import {useSourceActions} from './use-source-actions.ts';
import {useSource} from './use-sources.ts';

type Props = CustomCellRendererProps<Line>;

const foundBy = ({gate}: Source): string =>
  gate.ways.map(({tool, query, detail}) => `${tool}: ${query}${detail && `, ${detail}`}`).join('\n') || 'Added by hand';

export function GateCell({data, part}: Props & {part: 'verdict' | 'status'}): ReactNode {
  const {view} = useSheet();
  const source = useSource(data?.recordId);
  if (!source) return null;
  const {words, tone} = part === 'verdict' ? verdictLook(source) : statusLook(source);
  const title = part === 'verdict' ? source.reason : source.decision?.note || source.gate.flag || foundBy(source);
  const toggle = (): void => view.open.set(view.open.get()?.recordId === source.id ? null : {recordId: source.id});
  return (
    <button type="button" className={`chip ${tone}`} title={title} tabIndex={-1} onClick={toggle}>
      {words}
    </button>
  );
}

export function SensitivityCell({data}: Props): ReactNode {
  const source = useSource(data?.recordId);
  const {toggleSensitivity} = useSourceActions();
  if (!source) return null;
  const isInternal = source.sensitivity === 'internal_only';
  return (
    <button
      type="button"
      className={`chip ${isInternal ? 'outline' : 'blue'}`}
      title={isInternal ? 'For internal use only. Click to allow citing it externally.' : 'It may be cited externally.'}
      tabIndex={-1}
      onClick={() => toggleSensitivity(source)}
    >
      {isInternal ? 'Internal' : 'Citable'}
    </button>
  );
}

export function ConfidenceCell({data}: Props): ReactNode {
  const confidence = useSource(data?.recordId)?.ruling?.confidence;
  return confidence !== undefined && <Chip tone={scoreTone(confidence)}>{confidence}</Chip>;
}

export function OriginCell({data}: Props): ReactNode {
  const source = useSource(data?.recordId);
  return source && <span title={foundBy(source)}>{source.gate.origin}</span>;
}

/** Metadata that was fetched from an earlier address is struck through until the next check replaces it. */
export function FetchedCell({data, field, colDef}: Props & {field: 'title' | 'publisher' | 'published'}): ReactNode {
  const source = useSource(data?.recordId);
  if (!source) return null;
  const text = fieldText(source.record, field);
  const isStale = source.gate.ruling && !source.ruling && !source.record.sources[colDef?.colId ?? ''];
  if (!text) return <span className="muted">—</span>;
  return isStale ? <s className="clip muted">{text}</s> : <span className="clip">{text}</span>;
}
