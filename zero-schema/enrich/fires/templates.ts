import {bareHost} from '../../core/links/url-key.ts';
import {parseWebsite, type Website} from '../../core/links/website.ts';
import {oncePerText} from '../../core/remember.ts';
import type {Column, SheetRecord} from '../../schema.ts';
import {cellText} from '../../sheets/records/cell.ts';
import {type Binding, columnNamed} from '../../sheets/targets/binding.ts';

const TOKEN = /\{\{([^{}]+)\}\}/g;

export const ACCEPTED_ITEMS = 'accepted items';

/** A record as a pack sees it. */
export type Subject = {
  name: string;
  website: Website;
  record: SheetRecord;
  columns: readonly Column[];
  /** The record's accepted items as text, which only the server reads. */
  accepted?: string;
};

export function subjectOf(record: SheetRecord, binding: Binding, columns: readonly Column[]): Subject {
  const name = cellText(record, binding.name?.id).trim();
  return {name, website: parseWebsite(cellText(record, binding.website?.id)), record, columns};
}

export const websiteUrl = ({website}: Subject): string | null => (website.kind === 'address' ? website.url : null);

export const tokensIn = oncePerText((template: string): readonly string[] =>
  [...template.matchAll(TOKEN)].map(match => match[1]?.trim() ?? ''),
);

/** Undefined for a token that names nothing. */
export function tokenValue(token: string, subject: Subject): string | undefined {
  if (token === 'name') return subject.name;
  if (token === 'website') return websiteUrl(subject) ?? '';
  if (token === 'domain') return subject.website.kind === 'address' ? bareHost(subject.website.host) : '';
  const column = columnNamed(subject.columns, token);
  if (column) return cellText(subject.record, column.id).trim();
  return token.toLowerCase() === ACCEPTED_ITEMS
    ? (subject.accepted ?? '(the accepted items of this record)')
    : undefined;
}

/** One pass, so a cell that itself holds "{{…}}" stays text. */
export function fillTemplate(
  template: string,
  subject: Subject,
  asText: (value: string, token: string) => string = value => value,
): string {
  return template.replace(TOKEN, (_, token: string) => asText(tokenValue(token.trim(), subject) ?? '', token.trim()));
}
