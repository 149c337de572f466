import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {entriesOf} from '../../../zero-schema/review/triage/items.ts';
import {inOrder} from '../../../zero-schema/review/triage/views.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {typeWords} from '../entity-pulse/category.ts';
/** What has been kept about the cursor's organisation outside its columns, by bucket. */
export function KeptContext(): ReactNode {
  const recordId = useSelected(useSheet().view.cursor, cursor => cursor?.recordId);
  const [findings = []] = useQuery(recordId ? queries.triage.context({recordId}) : undefined);
  const nameOf = useNameOf();
  const buckets = Map.groupBy(inOrder(entriesOf(findings), 'most_recent'), ({finding}) => finding.bucket ?? 'other');
  if (buckets.size === 0) return null;
  return (
    <section className="stack tight" aria-label="Context">
      <h3>Context</h3>
      {[...buckets.keys()].sort().map(bucket => (
        <ul key={bucket} className="stack tight" aria-label={typeWords(bucket)}>
          <li>
            <Chip>
              {typeWords(bucket)} {buckets.get(bucket)?.length}
            </Chip>
          </li>
          {buckets.get(bucket)?.map(({id, url, title, publisher, finding}) => (
            <li key={id}>
              <OutsideLink url={url}>{title || shortUrl(url)}</OutsideLink>
              <p className="muted">
                {[publisher, `kept by ${nameOf(finding.decidedBy)}`, finding.note].filter(Boolean).join(' · ')}
              </p>
            </li>
          ))}
        </ul>
      ))}
    </section>
  );
}
