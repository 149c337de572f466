import type {ComponentProps, ReactNode} from 'react';

export function TextField({label, ...rest}: ComponentProps<'input'> & {label: string}): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input className="input" {...rest} />
    </label>
  );
}

export type SelectFieldProps<Value extends string> = {
  label: string;
  value: Value;
  options: readonly {value: Value; label: string}[];
  disabled?: boolean;
  onChange(value: NoInfer<Value>): void;
};

export function SelectField<Value extends string>({
  label,
  options,
  onChange,
  ...rest
}: SelectFieldProps<Value>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select className="input" {...rest} onChange={event => onChange(event.target.value as Value)}>
        {options.map(option => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Choice({children, type = 'checkbox', ...rest}: ComponentProps<'input'>): ReactNode {
  return (
    <label className="row">
      <input type={type} {...rest} />
      <span className="grow">{children}</span>
    </label>
  );
}

export const Problem = ({children}: {children: ReactNode}): ReactNode =>
  children ? (
    <p className="problem" role="alert">
      {children}
    </p>
  ) : null;
