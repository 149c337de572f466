import './packs.css';
import type {ReactNode} from 'react';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const takesTokens = (name: string): boolean => name === 'query' || name === 'url';

export type ParamFieldsProps = {
  step: Step;
  /** Leaves out limits, languages and the like, unless they are set. */
  brief?: boolean;
  onChange(params: Step['params']): void;
};

/** A field for each template that a step's connector reads. */
export function ParamFields({step: {connector, params}, brief, onChange}: ParamFieldsProps): ReactNode {
  const {columns} = useSheet();
  const known = CATALOGUE[connector].params;
  const extra = Object.keys(params).filter(name => !known.some(param => param.name === name));
  const fields = [...known, ...extra.map(name => ({name, label: name}))].filter(
    ({name}) => !brief || takesTokens(name) || name in params,
  );
  const tokens = new Set(['name', 'website', 'domain', ...columns.map(({name}) => name)]);
  return (
    <div className="field-grid">
      {fields.map(({name, label}) => {
        const value = params[name] ?? '';
        const set = (text: string): void => onChange({...params, [name]: text});
        const field = (
          <TextField
            key={name}
            label={label}
            value={value}
            spellCheck={false}
            onChange={event => set(event.target.value)}
          />
        );
        if (!takesTokens(name)) return field;
        return (
          <div key={name} className="row wide">
            {field}
            <select
              className="input"
              style={{width: 110}}
              aria-label={`Insert a column in the ${name === 'url' ? 'address' : 'words'}`}
              value=""
              onChange={event => set(`${value}${value && !/[\s:"/]$/.test(value) ? ' ' : ''}{{${event.target.value}}}`)}
            >
              <option value="">Insert…</option>
              {[...tokens].map(token => (
                <option key={token} value={token}>{`{{${token}}}`}</option>
              ))}
            </select>
          </div>
        );
      })}
    </div>
  );
}
