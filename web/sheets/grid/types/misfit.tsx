import type {ReactNode} from 'react';

/** Text that its column's type cannot read. It is shown and kept as it is. */
export const Misfit = ({text, why}: {text: string; why: string}): ReactNode => (
  <span className="clip misfit" title={`${why}. The text is kept as it is.`}>
    {text}
  </span>
);
