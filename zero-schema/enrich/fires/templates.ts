import {bareHost} from '../../core/links/url-key.ts';
import {parseWebsite, type Website} from '../../core/links/website.ts';
import {oncePerText} from '../../core/remember.ts';
import type {Column, SheetRecord} from '../../schema.ts';
import {cellText} from '../../sheets/records/cell.ts';
import {type Binding, columnNamed} from '../../sheets/targets/binding.ts';

const TOKEN = /\{\{([^{}]+)\}\}/g;

export const ACCEPTED_ITEMS = 'accepted items';
export const SITE_TEXT = 'site text';
export const MATCHED_ID = 'matched id';

/** A record as a pack sees it. */
export type Subject = {
  name: string;
  website: Website;
  record: SheetRecord;
  columns: readonly Column[];
  /** The record's accepted items as text, which only the server reads. */
  accepted?: string;
  /** For a pack that fills from a register: the entry that the record is matched to. */
  matchedId?: string;
};

export function subjectOf(record: SheetRecord, binding: Binding, columns: readonly Column[]): Subject {
  const name = cellText(record, binding.name?.id).trim();
  const matched = binding.match && {matchedId: cellText(record, binding.match.id).trim()};
  return {name, website: parseWebsite(cellText(record, binding.website?.id)), record, columns, ...matched};
}

export const websiteUrl = ({website}: Subject): string | null => (website.kind === 'address' ? website.url : null);

export const tokensIn = oncePerText((template: string): readonly string[] =>
  [...template.matchAll(TOKEN)].map(match => match[1]?.trim() ?? ''),
);

/** A column of that name comes first. */
export const isSiteText = (token: string, {columns}: Subject): boolean =>
  token.toLowerCase() === SITE_TEXT && !columnNamed(columns, token);

/** Undefined for a token that names nothing. */
export function tokenValue(token: string, subject: Subject): string | undefined {
  if (token === 'name') return subject.name;
  if (token === MATCHED_ID) return subject.matchedId ?? '';
  if (token === 'website') return websiteUrl(subject) ?? '';
  if (token === 'domain') return subject.website.kind === 'address' ? bareHost(subject.website.host) : '';
  const column = columnNamed(subject.columns, token);
  if (column) return cellText(subject.record, column.id).trim();
  if (isSiteText(token, subject)) return '(the text of this record’s site)';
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

/** The site is read only when the fire runs, so a template that wants its text is filled in the stretches around it. */
export function aroundSiteText(template: string, subject: Subject): string[] | undefined {
  if (!tokensIn(template).some(token => isSiteText(token, subject))) return undefined;
  return template.split(/\{\{\s*site text\s*\}\}/i).map(stretch => fillTemplate(stretch, subject));
}
