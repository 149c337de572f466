import type {ReactNode} from 'react';
import type {Grounds} from '../../../zero-schema/automation/workflow/research.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {day} from './dates.ts';

function Part({name, children}: {name: string; children: ReactNode[]}): ReactNode {
  return (
    children.length > 0 && (
      <div>
        <dt>{name}</dt>
        <dd>
          <ul aria-label={name}>{children}</ul>
        </dd>
      </div>
    )
  );
}

/** What was observed, what is only supposed, and the pages that were read. */
export function GroundsList({grounds: {facts, hypotheses, sources}}: {grounds: Omit<Grounds, 'question'>}): ReactNode {
  const numberOf = (url: string): number => sources.findIndex(source => source.url === url) + 1;
  return (
    <dl className="stages grounds">
      <Part name="Observed">
        {facts.map((fact, index) => (
          <li key={index}>{'quote' in fact ? `“${fact.quote}” [${numberOf(fact.url)}]` : fact.text}</li>
        ))}
      </Part>
      <Part name="Hypotheses">
        {hypotheses.map(text => (
          <li key={text}>{text}</li>
        ))}
      </Part>
      <Part name="Sources">
        {sources.map(({url, title, readAt, publishedAt}, index) => (
          <li key={url}>
            [{index + 1}] <OutsideLink url={url}>{title || shortUrl(url)}</OutsideLink>{' '}
            <span className="muted">
              {URL.parse(url)?.host},{' '}
              {publishedAt && `published ${day(Date.parse(`${publishedAt.slice(0, 10)}T12:00`))}, `}read {day(readAt)}
            </span>
          </li>
        ))}
      </Part>
    </dl>
  );
}
