import type {ComponentProps, ReactNode} from 'react';

export type ButtonProps = ComponentProps<'button'> & {
  look?: 'primary' | 'quiet' | 'active';
  /** The key that does the same, shown on the button. */
  hint?: string;
};

export function Button({look, hint, className = '', children, ...rest}: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look ?? ''} ${className}`} {...rest}>
      {children}
      {hint && <kbd aria-hidden>{hint}</kbd>}
    </button>
  );
}

/** For a button whose place another takes when it is pressed: the second click of a double click does nothing. */
export const once =
  (run: () => unknown) =>
  ({detail}: {detail: number}): void =>
    void (detail < 2 && run());
