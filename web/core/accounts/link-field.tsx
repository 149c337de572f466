import type {ReactNode} from 'react';
import {Button} from '../widgets/button.tsx';
import {TextField} from '../widgets/field.tsx';
import {complain, tell} from '../widgets/toasts.tsx';

export function LinkField({label, link}: {label: string; link: string}): ReactNode {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      tell('Copied the link.');
    } catch {
      complain('This browser would not copy the link. Select it and copy it by hand.');
    }
  }
  return (
    <div className="row" style={{alignItems: 'end'}}>
      <div className="grow">
        <TextField label={label} value={link} readOnly onFocus={event => event.target.select()} />
      </div>
      <Button onClick={copy}>Copy</Button>
    </div>
  );
}
