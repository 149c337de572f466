import type {ReactNode} from 'react';

/** Says what is being waited for, with a bar once the server has told how far it is. */
export function Working({share, children}: {share: number | undefined; children: string}): ReactNode {
  return (
    <span className="row muted">
      {children}
      {share !== undefined && <progress value={share < 1 ? share : undefined} aria-label={children} />}
    </span>
  );
}
