import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import type {FoundItem} from '../../connector.ts';

export type Score = {score: number; reasons: string[]};

/** An article with its type and its second score. Relevance is absent when there is no brief. */
export type Story = FoundItem & {contentType?: string; relevance?: number; relevanceReasons?: string[]};

type Located = Pick<FoundItem, 'url' | 'details'>;

/** Where an item was published. A link that a news service has wrapped names its publisher's site separately. */
export function homeOf({url, details}: Located): string {
  return details?.unresolved && typeof details.publisherUrl === 'string' ? details.publisherUrl : url;
}

export const hostOf = (item: Located): string => bareHost(URL.parse(homeOf(item))?.hostname ?? '');
