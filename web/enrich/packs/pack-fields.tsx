import {type ReactNode, useId} from 'react';
import {builtInPack} from '../../../zero-schema/packs.ts';
import {FIELD_KEYS, FIELDS} from '../../../zero-schema/sheets/fields/fields.ts';
import {bindPack, columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {Choice, SelectField, TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {renamed} from './drafts.ts';

const SHAPES = [
  {value: 'single', label: 'One value'},
  {value: 'list', label: 'A list'},
] as const;
const WALKS = [
  {value: 'until-found', label: 'Stop at the first find'},
  {value: 'all', label: 'Try every connector'},
] as const;

export type PackFieldsProps = {draft: Pack; saved: Pack | undefined; onChange(draft: Pack): void};

/** Everything about a pack but its steps. */
export function PackFields({draft, saved, onChange}: PackFieldsProps): ReactNode {
  const {sheet, columns} = useSheet();
  const columnList = useId();
  const {identity} = draft;
  const set = (change: Partial<Pack>): void => onChange({...draft, ...change});
  const isFixed = builtInPack(draft.key) !== undefined;
  const target = bindPack(draft, saved?.target === draft.target ? sheet : {...sheet, targets: {}}, columns).target;

  const identityField = (role: 'name' | 'website', label: string, usualId: string | null): ReactNode => {
    const chosen = identity[role];
    const names = new Set([...columns.map(({name}) => name), ...(chosen ? [chosen] : [])]);
    const usual = `The sheet’s (${columns.find(({id}) => id === usualId)?.name ?? 'none'})`;
    const words = (name: string): string => (columnNamed(columns, name) ? name : `${name} (not on this sheet)`);
    return (
      <SelectField
        label={label}
        value={chosen ?? ''}
        options={[{value: '', label: usual}, ...[...names].map(name => ({value: name, label: words(name)}))]}
        onChange={name => set({identity: {...identity, [role]: name || undefined}})}
      />
    );
  };
  function show(name: string, shown: boolean): void {
    const others = identity.others.filter(other => other !== name);
    set({identity: {...identity, others: shown ? [...others, name] : others}});
  }

  return (
    <>
      <div className="field-grid">
        <TextField
          label="Pack name"
          value={draft.name}
          onChange={event => onChange(renamed(draft, event.target.value, !saved))}
        />
        <SelectField
          label="Looks for"
          value={draft.want}
          disabled={isFixed}
          options={FIELD_KEYS.map(key => ({value: key, label: FIELDS[key].name}))}
          onChange={want => set({want})}
        />
        <TextField
          label="Called, as in “Has no …”"
          value={draft.noun}
          onChange={event => set({noun: event.target.value})}
        />
        <TextField
          label="Target column"
          list={columnList}
          value={draft.target}
          onChange={event => set({target: event.target.value})}
        />
        <SelectField
          label="Holds"
          value={draft.shape}
          disabled={isFixed}
          options={SHAPES}
          onChange={shape => set({shape})}
        />
        <SelectField label="In bulk" value={draft.walk} options={WALKS} onChange={walk => set({walk})} />
        {identityField('name', 'Name column', sheet.nameColumnId)}
        {identityField('website', 'Website column', sheet.websiteColumnId)}
      </div>
      <datalist id={columnList}>
        {columns.map(({id, name}) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <p className="muted">
        {target
          ? `On this sheet it fills “${target.name}”.`
          : `Saving adds the column “${draft.target}” to this sheet.`}
      </p>
      <fieldset>
        <legend>Also show beside the name</legend>
        <div className="row wrap">
          {columns
            .filter(({id}) => ![sheet.nameColumnId, sheet.websiteColumnId, target?.id].includes(id))
            .map(({id, name}) => (
              <Choice
                key={id}
                checked={identity.others.includes(name)}
                onChange={event => show(name, event.target.checked)}
              >
                {name}
              </Choice>
            ))}
        </div>
      </fieldset>
    </>
  );
}
