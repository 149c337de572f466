import './reader.css';
import {type ReactNode, useMemo} from 'react';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {type ItemText, readingTime} from '../../../zero-schema/review/queue/article.ts';
import {wantedIn} from '../../../zero-schema/review/queue/brief-edits.ts';
import {highlighter} from '../../../zero-schema/review/queue/highlight.ts';
import {explainItem} from '../../../zero-schema/review/queue/verbs.ts';
import type {Finding, Item} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {retryText, useItemText} from './articles.ts';
import {DecisionHistory} from './decision-history.tsx';
import {Note} from './note.tsx';

export type ReaderProps = {
  item: Item & {finding?: Finding};
  brief?: string | null;
  /** The ids of the items that come next, whose text is fetched ahead. */
  upcoming?: readonly string[];
  /** What the ranker makes of it, if the caller already knows. Left out, the reader asks. */
  learned?: string;
};

const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).replace(/(?<![.!?])$/, '.');

function Byline({item, text}: {item: Item; text: ItemText | undefined}): ReactNode {
  const page = text?.readable ? text : undefined;
  const date = item.publishedAt ?? page?.publishedAt;
  const facts = [
    item.publisher ?? page?.publisher ?? shortUrl(URL.parse(item.url)?.origin ?? item.connector),
    date ? new Date(date).toLocaleDateString('en-GB', {dateStyle: 'long', timeZone: 'UTC'}) : 'Date unknown',
    page && `${readingTime(page.words)} read`,
  ];
  return (
    <p className="row wrap muted">
      {facts.filter(Boolean).join(' · ')}
      {!text && <Chip tone="dashed">Fetching…</Chip>}
      {page && <Chip tone={page.caveat ? 'amber' : 'green'}>{page.caveat ? 'Part of the text' : 'Page read'}</Chip>}
      {text && !page && <Chip tone="amber">Excerpt only</Chip>}
    </p>
  );
}

function ItemReader({item, brief, upcoming = [], learned}: ReaderProps): ReactNode {
  const {sheet, columns, packs} = useSheet();
  const record = useRow(item.recordId)?.record;
  const pack = packs.find(({key}) => key === item.packKey);
  const name = record && pack ? cellText(record, bindPack(pack, sheet, columns).name?.id) : '';
  const text = useItemText(item.id, upcoming);
  const [title, ...body] = useMemo(() => {
    const split = highlighter(name, wantedIn(brief ?? ''));
    const paragraphs = text?.readable ? text.paragraphs.filter(each => each !== item.title) : [item.excerpt];
    return [item.title, ...paragraphs].map(each =>
      split(each).map(span =>
        span.mark ? (
          <mark key={span.start} className={span.mark}>
            {span.text}
          </mark>
        ) : (
          span.text
        ),
      ),
    );
  }, [name, brief, text, item.title, item.excerpt]);
  const asked = useRead(explainItem, learned === undefined ? {itemId: item.id} : null);
  const reasons = [...item.reasons, ...item.relevanceReasons, learned ?? asked.result].flatMap(each => each || []);
  const warning = text?.readable ? text.caveat : text?.why;

  return (
    <article className="card reader" aria-label="Reader">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text has to be scrollable by keyboard */}
      <div className="reader-text" tabIndex={0}>
        <Byline item={item} text={text} />
        <h2>
          <OutsideLink url={item.url}>{item.title ? title : shortUrl(item.url)}</OutsideLink>
        </h2>
        {warning && (
          <p className="reader-warning">
            {warning}{' '}
            {text?.readable === false && text.mayRetry && (
              <button type="button" className="link" onClick={() => retryText(item.id)}>
                Try again
              </button>
            )}
          </p>
        )}
        {body.map((spans, index) => (
          <p key={index}>{spans}</p>
        ))}
      </div>
      <div className="reader-foot stack">
        <section>
          <h3>Why it is here</h3>
          <p className="muted">{reasons.map(sentence).join(' ') || `Found by ${CATALOGUE[item.connector].label}.`}</p>
        </section>
        {item.finding && <Note finding={item.finding} />}
        {item.finding && <DecisionHistory finding={item.finding} />}
      </div>
    </article>
  );
}

/** An item's article, why it was found, its note and its decisions. Fetched text is only ever shown as text. */
export const Reader = (props: ReaderProps): ReactNode => <ItemReader key={props.item.id} {...props} />;
