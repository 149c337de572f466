import type {ComponentProps, ReactNode} from 'react';
import {isWebUrl, shortUrl} from '../../../zero-schema/core/links/url-key.ts';

/** Where to send a browser for an address. Only http and https qualify, and sample hosts exist only inside Winnow. */
function hrefFor(address: string): string | undefined {
  if (!isWebUrl(address)) return undefined;
  const url = new URL(address);
  return url.hostname.endsWith('.example') ? `/api/sample-web/${url.host}${url.pathname}${url.search}` : url.href;
}

export function openOutside(address: string): void {
  const href = hrefFor(address);
  if (href) window.open(href, '_blank', 'noopener,noreferrer');
}

export function OutsideLink({url, children = shortUrl(url), ...rest}: ComponentProps<'a'> & {url: string}): ReactNode {
  const href = hrefFor(url);
  if (!href) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" {...rest}>
      {children}
    </a>
  );
}
