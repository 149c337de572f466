import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Fact, FactValue} from '../../../zero-schema/review/organisation/facts.ts';
import {dayWords} from '../../../zero-schema/review/organisation/happening.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

/** A page in a word or two: the end of its address, or else its site. */
function pageWords(address: string): string {
  const url = URL.parse(address);
  const last = url?.pathname.match(/\/([a-z][a-z-]{2,24})(?:\.\w+|\/)?$/i)?.[1];
  return last ? last.replaceAll('-', ' ') : shortUrl(url?.origin ?? address);
}

function Origin({value: {evidence, kind, by, at, url, connector}}: {value: FactValue}): ReactNode {
  const nameOf = useNameOf();
  if (evidence && evidence.url !== url) {
    const title = `${evidence.quote && `“${evidence.quote}”\n`}${evidence.url}\nRead on ${dayWords(evidence.at)}`;
    return (
      <OutsideLink className="fact-origin clip" url={evidence.url} title={title}>
        {connector === 'register' ? 'register' : pageWords(evidence.url)} ↗
      </OutsideLink>
    );
  }
  return (
    <span className="fact-origin clip" title={at === null ? undefined : `${nameOf(by)}, ${dayWords(at)}`}>
      {kind === 'typed' ? `by ${nameOf(by)}` : kind}
    </span>
  );
}

export const UncheckedChip = (): ReactNode => (
  <Chip tone="amber" title="A rule accepted this, and no person has checked it">
    Not checked
  </Chip>
);

export function FactLine({value}: {value: FactValue}): ReactNode {
  const {text, url, isUnchecked} = value;
  return (
    <div className="fact-value">
      <span className="grow">
        {url ? <OutsideLink url={url} /> : text} {isUnchecked && <UncheckedChip />}
      </span>
      <Origin value={value} />
    </div>
  );
}

function FindLink({recordId, fact}: {recordId: string; fact: Fact}): ReactNode {
  const {sheet, packs, readOnly} = useSheet();
  const pack = packs.find(({key}) => key === fact.packKey);
  if (!pack || readOnly !== null) return <span className="muted">Not known</span>;
  return (
    <Link href={`/sheets/${sheet.id}?pack=${bundleKeyOf(pack)}&row=${recordId}`} aria-label={`Find ${fact.name}`}>
      Find
    </Link>
  );
}

export function FactList({recordId, facts}: {recordId: string; facts: readonly Fact[]}): ReactNode {
  return (
    <dl className="organisation-rows">
      {facts.map(fact => (
        <div key={fact.columnId}>
          <dt>{fact.name}</dt>
          <dd>
            {fact.values.map(value => (
              <FactLine key={value.text} value={value} />
            ))}
            {fact.values.length === 0 && <FindLink recordId={recordId} fact={fact} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
