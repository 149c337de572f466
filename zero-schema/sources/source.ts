import {shortUrl, urlKey} from '../core/links/url-key.ts';
import {parseWebsite} from '../core/links/website.ts';
import type {RowOf, SheetRecord} from '../schema.ts';
import {cellText} from '../sheets/records/cell.ts';
import {type Field, fieldColumnId} from './fields.ts';
import type {Fetched, Override, Ruling, Sensitivity, SourceDecision, SourceStatus, SourceVerdict} from './model.ts';

export type Gate = RowOf<'sources'>;
export type Pool = RowOf<'sourcePools'>;
export type Search = RowOf<'sourceSearches'>;

/** A record and its gate row, read together. Whatever was said of an earlier address is null. */
export type Source = {
  id: string;
  record: SheetRecord;
  gate: Gate;
  url: string;
  key: string;
  /** The fetched or typed title, else the claimed one, else the address. */
  label: string;
  /** What a draft cites it by. */
  citeId: string;
  ruling: Ruling | null;
  override: Override | null;
  decision: SourceDecision | null;
  fetched: Fetched | null;
  /** True when the address has changed since it was checked. */
  stale: boolean;
  verdict: SourceVerdict;
  reason: string;
  status: SourceStatus;
  sections: string[];
  sensitivity: Sensitivity;
};

export const fieldText = (record: SheetRecord, field: Field): string =>
  cellText(record, fieldColumnId(record.sheetId, field));

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const distinctNames = (names: readonly string[]): string[] =>
  names.filter((name, index) => name && names.findIndex(other => sameName(other, name)) === index);

export const splitSections = (text: string): string[] => distinctNames(text.split(/[,;\n]/).map(name => name.trim()));

/** The address to fetch, for text as people type it. */
export function addressOf(text: string): string {
  const parsed = parseWebsite(text);
  return parsed.kind === 'address' ? parsed.url : text.trim();
}

/** Anything but a plain statement that a source may be cited leaves it internal. */
const readSensitivity = (text: string): Sensitivity =>
  /^\s*(?:citable(?:[ _-]externally)?|external|public)\s*$/i.test(text) ? 'citable_externally' : 'internal_only';

const citeIdOf = (lineage: string): string => lineage.slice(0, 8);

export function readSource(record: SheetRecord, gate: Gate): Source {
  const url = addressOf(fieldText(record, 'url'));
  const key = urlKey(url);
  const current = <Said extends {url: string}>(said: Said | null): Said | null =>
    said && urlKey(said.url) === key ? said : null;
  const [ruling, override, decision] = [current(gate.ruling), current(gate.override), current(gate.decision)];
  const stale = gate.ruling !== null && !ruling && !override;
  const unjudged = stale ? 'The address has changed since it was checked.' : 'It has not been checked.';
  return {
    id: record.id,
    record,
    gate,
    url,
    key,
    label: fieldText(record, 'title') || fieldText(record, 'claimed') || shortUrl(url) || 'a source without an address',
    citeId: citeIdOf(gate.lineage),
    ruling,
    override,
    decision,
    fetched: current(gate.fetched),
    stale,
    verdict: override?.verdict ?? ruling?.verdict ?? 'unchecked',
    reason: override ? `Set by a person${override.note ? `: ${override.note}` : '.'}` : (ruling?.reason ?? unjudged),
    status: decision?.status ?? 'candidate',
    sections: splitSections(fieldText(record, 'sections')),
    sensitivity: readSensitivity(fieldText(record, 'sensitivity')),
  };
}

export const isVerified = ({verdict}: Pick<Source, 'verdict'>): boolean => verdict.startsWith('verified');

/** The one rule of the gate: a verdict and a promotion, both given to the address that the source has now. */
export const inCorpus = (source: Source): boolean => source.status === 'promoted' && isVerified(source);

/** An address that only an AI's prose names, or one rejected before, has to be promoted by name. */
export const isBulkPromotable = (source: Source): boolean =>
  source.status === 'candidate' && isVerified(source) && source.gate.origin !== 'ai-take' && !source.gate.flag;
