import type {ReactNode} from 'react';
import {shortUrl, urlKey} from '../../zero-schema/core/links/url-key.ts';
import type {Search} from '../../zero-schema/sources/source.ts';
import {promoteResult} from '../../zero-schema/sources/verbs.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Chip} from '../core/widgets/chip.tsx';
import {OutsideLink} from '../core/widgets/outside-link.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {LookChip, verdictLook} from './chips.tsx';
import {useSources} from './use-sources.ts';

export function SearchResults({search}: {search: Search}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const inPool = new Map(useSources().map(source => [source.key, source]));
  const results = search.candidates.map((result, place) => ({
    ...result,
    place,
    source: inPool.get(urlKey(result.url)),
  }));
  return (
    <>
      <p className="muted" role="status">
        “{search.query}”: {search.outcome ?? 'searching…'}
      </p>
      {search.warnings.map(warning => (
        <p key={warning} className="caution">
          {warning}
        </p>
      ))}
      <ul aria-label="Results">
        {results.map(({url, title, snippet, engines, flag: onArrival, place, source}) => {
          const flag = source?.status === 'rejected' ? `Rejected. ${source.decision?.note}` : onArrival;
          return (
            <li key={place} className="row search-result">
              <div className="grow">
                <p className="clip">
                  <strong>{title}</strong> <OutsideLink url={url}>{shortUrl(url)}</OutsideLink>
                </p>
                <p className="muted clip">{[engines.join(', '), snippet].filter(Boolean).join(' · ')}</p>
                {flag && <p className="caution">{flag}</p>}
              </div>
              {source && <Chip>In the pool</Chip>}
              {source && <LookChip look={verdictLook(source)} />}
              {!source && search.kind === 'search' && (
                <Button
                  aria-label={`${flag ? 'Add anyway:' : 'Add'} ${title}`}
                  disabled={readOnly !== null}
                  onClick={() => act(promoteResult, {searchId: search.id, url})}
                >
                  {flag ? 'Add anyway' : 'Add'}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
