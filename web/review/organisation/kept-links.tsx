import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {KeptFinding} from '../../../zero-schema/review/organisation/facts.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {typeWords} from '../entity-pulse/category.ts';

/** What has been kept outside the columns, by bucket. Stories are told among the organisation's events instead. */
export function KeptLinks({kept}: {kept: readonly KeptFinding[]}): ReactNode {
  const nameOf = useNameOf();
  const packKeys = useSheet().packs.flatMap(pack => (fieldOf(pack).reads.by === 'articles' ? [] : pack.key));
  const context = kept.filter(({state, packKey}) => state === 'context' && packKeys.includes(packKey));
  const buckets = Map.groupBy(context, ({bucket}) => bucket ?? 'other');
  if (buckets.size === 0) return null;
  return (
    <section className="stack tight" aria-label="Context">
      <h3>Context</h3>
      <dl className="organisation-rows">
        {[...buckets.keys()].sort().map(bucket => (
          <div key={bucket}>
            <dt>{typeWords(bucket)}</dt>
            <dd className="stack tight">
              {buckets.get(bucket)?.map(({id, item, decidedBy, note}) => (
                <div key={id}>
                  {item && <OutsideLink url={item.url}>{item.value ?? (item.title || shortUrl(item.url))}</OutsideLink>}
                  <div className="muted">
                    {[item?.publisher, `kept by ${nameOf(decidedBy)}`, note].filter(Boolean).join(' · ')}
                  </div>
                </div>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
