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
