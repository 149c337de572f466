import type {ReactNode} from 'react';

export type EitherProps = {
  label: string;
  words: readonly [no: string, yes: string];
  value: boolean | undefined;
  onChange(value: boolean): void;
};

/** Two answers, of which neither need be chosen. */
export function Either({label, words, value, onChange}: EitherProps): ReactNode {
  return (
    <fieldset className="segments either" aria-label={label}>
      {words.map((word, at) => (
        <button key={word} type="button" aria-pressed={value === (at === 1)} onClick={() => onChange(at === 1)}>
          {word}
        </button>
      ))}
    </fieldset>
  );
}

export type LinesProps = {label: string; headers: [title: string, width?: number | string][]; children: ReactNode[]};

export function Lines({label, headers, children}: LinesProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section className="card update-lines" aria-label={label} tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            {headers.map(([title, width]) => (
              <th key={title} style={{width}}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      {children.length === 0 && <p className="muted">None.</p>}
    </section>
  );
}

export function Text({children, look = ''}: {children?: string; look?: string}): ReactNode {
  return (
    <td className={`clip ${children ? look : 'muted'}`} title={children}>
      {children || 'empty'}
    </td>
  );
}

export function Organisation({of: {name, key}}: {of: {name: string; key: string}}): ReactNode {
  return (
    <td className="clip" title={`${name} ${key}`}>
      {name} {key !== name && <span className="muted">{key || 'no key'}</span>}
    </td>
  );
}
