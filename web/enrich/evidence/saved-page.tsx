import type {ReactNode} from 'react';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import type {ShownEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import {dateTime} from '../../core/widgets/format.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import './evidence.css';

type SavedPageProps = {evidence: ShownEvidence; whole: boolean; onWhole(whole: boolean): void};

/** Only the text's own box scrolls, so that the row around it stays where it is. */
function centre(mark: HTMLElement | null): void {
  const box = mark?.parentElement;
  if (mark && box) box.scrollTop = mark.offsetTop - Math.max(0, box.clientHeight - mark.offsetHeight) / 2;
}

export function SavedPageView({
  evidence: {url, quote, page, problem, isAwaited},
  whole,
  onWhole,
}: SavedPageProps): ReactNode {
  const isLinkOnly = page !== null && urlKey(page.url) !== urlKey(url);
  return (
    <figure className="evidence" aria-label="Evidence">
      <OutsideLink className="clip" url={page?.url ?? url} />
      {quote && !page?.marked && <blockquote>{page ? `“${quote}”` : <mark>{quote}</mark>}</blockquote>}
      {page && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <div className={`evidence-text ${page.isMarkup ? 'markup' : ''}`} tabIndex={0}>
          {page.before}
          {page.marked && (
            <mark key={page.before.length} ref={centre}>
              {page.marked}
            </mark>
          )}
          {page.after}
        </div>
      )}
      <figcaption className="muted">
        {!page && (problem ?? (isAwaited ? 'Saving a copy of the page…' : 'No copy of this page was saved.'))}
        {page && `Saved copy of ${dateTime(page.readAt)}`}
        {isLinkOnly && ', which links to it'}
        {page?.isMarkup && ', in the page’s code'}
        {page && quote && !page.marked && !isLinkOnly && <strong> · It does not have these words</strong>}
        {page && !page.isMarkup && (
          <>
            {' · '}
            <button type="button" className="link" onClick={() => onWhole(!whole)}>
              {whole ? 'Only the quote' : 'Whole page'}
            </button>
          </>
        )}
      </figcaption>
    </figure>
  );
}
