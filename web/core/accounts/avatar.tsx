import type {ComponentProps, ReactNode} from 'react';
import {initialsOf} from './appearance.ts';
import {useColourOf, useNameOf} from './use-members.ts';

/** It stands beside a name, so screen readers skip it. */
export function Avatar({userId, ...rest}: ComponentProps<'span'> & {userId: string}): ReactNode {
  return (
    <span className="avatar" aria-hidden style={{background: useColourOf()(userId)}} {...rest}>
      {initialsOf(useNameOf()(userId))}
    </span>
  );
}
