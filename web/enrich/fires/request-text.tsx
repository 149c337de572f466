import {Fragment, type ReactNode} from 'react';
import type {ShownRequest} from '../../../zero-schema/enrich/fires/receipt.ts';

export function Pairs({pairs}: {pairs: Iterable<readonly [string, ReactNode]>}): ReactNode {
  const numbered = [...pairs].map(([name, value], place) => ({name, value, place}));
  return (
    <dl className="pairs">
      {numbered.map(({name, value, place}) => (
        <Fragment key={place}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A request's parameters, decoded so that a wrong query can be seen at a glance, then its headers and body. */
export function RequestParts({request}: {request: ShownRequest}): ReactNode {
  return (
    <>
      <Pairs pairs={[...(URL.parse(request.url)?.searchParams ?? []), ...Object.entries(request.headers)]} />
      {request.body && <pre className="raw">{request.body}</pre>}
    </>
  );
}
