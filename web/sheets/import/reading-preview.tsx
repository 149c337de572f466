import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import {
  ENCODINGS,
  LEFT_OUT,
  NO_SEPARATOR,
  NOT_RECORDS,
  type ReadOptions,
  SEPARATORS,
} from '../../../zero-schema/sheets/tables/reading.ts';
import {Choice, SelectField, type SelectFieldProps, TextField} from '../../core/widgets/field.tsx';

type Options = SelectFieldProps<string>['options'];

export const asOptions = (values: readonly string[]): Options => values.map(value => ({value, label: value}));

const including = (options: Options, value: string): Options =>
  options.some(option => option.value === value) ? options : [{value, label: value || 'Guess'}, ...options];

export type ReadingOptionsProps = {options: ReadOptions; preview?: UploadPreview; onChange(options: ReadOptions): void};

/** How the file was read. Each guess can be overruled, also when the file could not be read at all. */
export function ReadingOptions({options, preview, onChange}: ReadingOptionsProps): ReactNode {
  const separator = options.separator ?? (preview ? (preview.separator ?? NO_SEPARATOR) : '');
  const encoding = options.encoding ?? preview?.encoding ?? '';
  return (
    <>
      {preview?.format === 'xlsx' ? (
        <SelectField
          label="Worksheet"
          value={options.worksheet ?? preview.worksheet ?? ''}
          options={asOptions(preview.worksheets)}
          onChange={worksheet => onChange({worksheet})}
        />
      ) : (
        <>
          <SelectField
            label="Separator"
            value={separator}
            options={including(SEPARATORS, separator)}
            onChange={value => onChange({...options, separator: value || undefined})}
          />
          <SelectField
            label="Encoding"
            value={encoding}
            options={including(ENCODINGS, encoding)}
            onChange={value => onChange({...options, encoding: value || undefined})}
          />
        </>
      )}
      <TextField
        label="Header row (0 for none)"
        type="number"
        min={0}
        value={options.headerRow ?? preview?.headerRow ?? ''}
        onChange={({target}) => onChange({...options, headerRow: Math.max(0, Math.trunc(Number(target.value)))})}
      />
    </>
  );
}

export function FirstRows({preview}: {preview: UploadPreview}): ReactNode {
  const rows = preview.firstRows.map((cells, number) => ({cells, number}));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <section className="card first-rows" aria-label="First rows" tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              {preview.columns.map(name => (
                <th key={name}>
                  {name}
                  {preview.hiddenColumns.includes(name) && <span className="muted"> (hidden)</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({cells, number}) => (
              <tr key={number}>
                {preview.columns.map((name, index) => (
                  <td key={name}>{cells[index]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

/** What the reader doubted, and the rows that it left out, each of which can be put back. */
export function ReadingNotes({options, preview, onChange}: Required<ReadingOptionsProps>): ReactNode {
  const {leftOut, warnings, format} = preview;
  const kept = options.keepRows ?? [];
  const keep = (number: number, isKept: boolean): void =>
    onChange({...options, keepRows: isKept ? [...kept, number] : kept.filter(each => each !== number)});
  return (
    <>
      {leftOut.length > 0 && (
        <fieldset>
          <legend>
            {counted(leftOut.length, 'row')} left out{' '}
            <span className="muted hint">Tick any that is a record, to put it back.</span>
          </legend>
          <div className="left-out">
            {leftOut.map(({number, kind, text}) => (
              <Choice
                key={number}
                checked={kept.includes(number)}
                onChange={({target}) => keep(number, target.checked)}
              >
                <span className="muted">
                  {format === 'xlsx' ? 'Row' : 'Line'} {number}
                </span>
                <span className="muted">{LEFT_OUT[kind]}</span>
                <span className="clip">{text}</span>
              </Choice>
            ))}
          </div>
        </fieldset>
      )}
      {warnings
        .filter(warning => !warning.startsWith(NOT_RECORDS))
        .map(warning => (
          <p key={warning} style={{color: 'var(--amber)'}}>
            {warning}
          </p>
        ))}
    </>
  );
}
