import {parseWebsite} from '../../core/links/website.ts';
import {evidenceOf} from '../../enrich/evidence/evidence.ts';
import type {Column, Finding, Item, SheetRecord} from '../../schema.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import type {FilterContext} from '../../sheets/filters/evaluate.ts';
import {type CellSource, cellLines, type Evidence, readCell} from '../../sheets/records/cell.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export type KeptFinding = Finding & {item?: Item};

/** One value, or one line of a list, with where it came from. */
export type FactValue = {
  text: string;
  /** Where it leads, if it is a link. */
  url: string | null;
  kind: CellSource['kind'] | 'imported';
  by: string | null;
  at: number | null;
  connector: string | null;
  evidence: Evidence | null;
  /** A rule or a repair put it there, and no person has checked it. */
  isUnchecked: boolean;
};

export type Fact = {
  columnId: string;
  name: string;
  section: 'description' | 'facts' | 'profiles' | 'people';
  /** The pack that can fill it. */
  packKey: string | null;
  values: FactValue[];
};

function sectionOf(pack: Pack | undefined): Fact['section'] {
  const reads = pack && fieldOf(pack).reads;
  if (reads?.by === 'profile') return 'profiles';
  if (!reads || !('fact' in reads)) return 'facts';
  if (reads.fact === 'description') return 'description';
  return reads.fact === 'leader' || reads.fact === 'people' ? 'people' : 'facts';
}

function linkIn(text: string, {type}: Column): string | null {
  const link = (type === 'url' || type === 'links' || /^https?:\/\/\S+$/i.test(text)) && parseWebsite(text);
  return link && link.kind === 'address' ? link.url : null;
}

type Origin = Omit<FactValue, 'text' | 'url'>;

const cellOrigin = (source: CellSource | null): Origin => ({
  kind: source?.kind ?? 'imported',
  by: source?.by ?? null,
  at: source?.at ?? null,
  connector: source?.connector ?? null,
  evidence: source?.evidence ?? null,
  isUnchecked: source?.rule !== undefined || source?.kind === 'repaired',
});

const findingOrigin = ({decidedBy, decidedAt, rule, item}: KeptFinding): Origin => ({
  kind: 'accepted',
  by: decidedBy,
  at: decidedAt,
  connector: item?.connector ?? null,
  evidence: (item && evidenceOf(item)) ?? null,
  isUnchecked: rule !== null,
});

/** A list's source tells only of its last line, so each line's own finding is asked. */
function valuesOf(
  record: SheetRecord,
  column: Column,
  pack: Pack | undefined,
  kept: readonly KeptFinding[],
): FactValue[] {
  const {text, source} = readCell(record, column.id);
  if (!text.trim()) return [];
  if (column.type !== 'links' && pack?.shape !== 'list')
    return [{text: text.trim(), url: linkIn(text.trim(), column), ...cellOrigin(source)}];
  const accepted = kept.filter(({state, columnId}) => state === 'canonical' && columnId === column.id);
  const ownLines = cellOrigin(source?.kind === 'accepted' ? (source.replaced?.source ?? null) : source);
  return [...new Set(cellLines(text))].flatMap(line => {
    const finding = accepted.find(({value}) => value === line);
    // A kept story is told with its headline and date, among the organisation's events.
    if (finding && pack && fieldOf(pack).reads.by === 'articles') return [];
    return {text: line, url: linkIn(line, column), ...(finding ? findingOrigin(finding) : ownLines)};
  });
}

/** A record's shown columns but its name, in order. An empty one is there only if a pack could fill it. */
export function factsOf(
  {sheet, columns, packs}: FilterContext,
  record: SheetRecord,
  kept: readonly KeptFinding[],
): Fact[] {
  const fillers = new Map(packs.toReversed().map(pack => [bindPack(pack, sheet, columns).target?.id, pack]));
  return columns.flatMap(column => {
    if (column.hidden || column.id === sheet.nameColumnId) return [];
    const pack = fillers.get(column.id);
    const values = valuesOf(record, column, pack, kept);
    const isWanted = pack && fieldOf(pack).reads.by !== 'articles' && record.sources[column.id]?.kind !== 'no-data';
    if (values.length === 0 && !isWanted) return [];
    return {columnId: column.id, name: column.name, section: sectionOf(pack), packKey: pack?.key ?? null, values};
  });
}
