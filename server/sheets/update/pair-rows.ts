import {nameKey, siteOf} from '../../../zero-schema/sheets/duplicates/identity-keys.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {inertText} from '../tables/write-csv.ts';
import type {SharedColumn} from './choose-key.ts';
import {isShortened, looseKey} from './loose-key.ts';
import type {KnownRecord} from './read-sheet.ts';

/** The columns by which a row is recognised. */
export type Marks = {key: SharedColumn; name?: SharedColumn; website?: SharedColumn};

export type Pair = {
  kind: 'paired' | 'likely';
  record: KnownRecord;
  /** The merged-away record whose key the row has. */
  alias?: KnownRecord;
  /** Given when the keys differ. */
  why?: string;
  /** What becomes of a likely pair's row if it is another organisation after all. */
  otherwise?: Fate;
};

/** A new row takes the place of a withdrawn record with its key, so that no redo can bring back a second. */
export type Fate = Pair | {kind: 'new'; withdrawn?: KnownRecord} | {kind: 'skipped'; why: string};

type Row = {at: number; key: string; cells: readonly string[]};

const LIVES: KnownRecord['life'][] = ['live', 'merged', 'archived', 'withdrawn'];
/** More records than this under one key are not told apart by their names. */
const MOST_NAMESAKES = 20;

const skipped = (why: string): Fate => ({kind: 'skipped', why});

/** Those that are the most alive. */
function foremost(records: readonly KnownRecord[]): KnownRecord[] {
  const life = LIVES.find(each => records.some(record => record.life === each));
  return records.filter(record => record.life === life);
}

class Pairing {
  readonly fates: Fate[] = [];
  readonly #marks: Marks;
  readonly #byId: Map<string, KnownRecord>;
  readonly #claimed = new Set<KnownRecord>();

  constructor(records: readonly KnownRecord[], marks: Marks) {
    this.#marks = marks;
    this.#byId = new Map(records.map(record => [record.id, record]));
  }

  #keyOf = (record: KnownRecord): string => cellText(record, this.#marks.key.id);
  #nameIn = ({cells}: Row): string => nameKey(cells[this.#marks.name?.index ?? -1] ?? '');
  #nameOf = (record: KnownRecord): string => nameKey(cellText(record, this.#marks.name?.id));

  #claim(holder: KnownRecord, kind: Pair['kind'], why?: string): Fate {
    if (holder.life === 'withdrawn') return {kind: 'new', withdrawn: holder};
    if (this.#claimed.has(holder)) return skipped('Another row of the file has its record.');
    this.#claimed.add(holder);
    let record: KnownRecord | undefined = holder;
    const passed = new Set<KnownRecord>();
    for (; record?.life === 'merged' && !passed.has(record); record = this.#byId.get(record.mergedInto ?? ''))
      passed.add(record);
    if (record?.life !== 'live') return skipped('Its record is archived. Restore it to update it.');
    return record === holder ? {kind, record, why} : {kind, record, alias: holder, why: 'Merged into this record'};
  }

  /** Rows and records whose keys are loosely equal. */
  byKey(rows: readonly Row[], holders: readonly KnownRecord[]): void {
    const byExactKey = Map.groupBy(holders, holder => inertText(this.#keyOf(holder)));
    const rowsByKey = Map.groupBy(rows, ({key}) => inertText(key));
    const near = foremost(
      holders.filter(holder => holder.life !== 'withdrawn' && !rowsByKey.has(inertText(this.#keyOf(holder)))),
    );
    for (const [key, twins] of rowsByKey) {
      const exact = foremost(byExactKey.get(key) ?? []);
      for (const row of twins) this.fates[row.at] = this.#fateOf(row, twins, exact, near);
    }
  }

  #fateOf(row: Row, twins: readonly Row[], exact: KnownRecord[], near: KnownRecord[]): Fate {
    const [same] = exact;
    const [similar] = near;
    const inDoubt = similar || exact.length > 1;
    const name = inDoubt && twins.length + exact.length + near.length <= MOST_NAMESAKES ? this.#nameIn(row) : '';
    const named = name ? [...exact, ...near].filter(holder => this.#nameOf(holder) === name) : [];
    const spelling = 'Its key is written differently';
    const isAlone = (): boolean => twins.every(twin => twin === row || this.#nameIn(twin) !== name);
    if (named[0] && named.length === 1 && isAlone() && (twins.length === 1 || named[0].life !== 'withdrawn'))
      return this.#claim(named[0], 'paired', exact.includes(named[0]) ? undefined : spelling);
    if (twins.length > 1) return skipped(`${twins.length} rows of the file have this key.`);
    if (same?.life === 'live' && exact.length > 1) return skipped(`${exact.length} records have this key.`);
    if (same) return this.#claim(same, 'paired');
    if (near.length > 1) return skipped(`${near.length} records have nearly this key.`);
    return similar ? this.#claim(similar, 'likely', spelling) : {kind: 'new'};
  }

  /** Rows that no key has placed, with the live records that no row has claimed. */
  byLikeness(rows: readonly Row[]): void {
    if (rows.length === 0) return;
    const {key, name, website} = this.#marks;
    const keyIsIdentity = key.id === name?.id || key.id === website?.id;
    const hasKey = (row: Row): boolean => this.fates[row.at]?.kind === 'new';
    const wantsAll = keyIsIdentity || !rows.every(hasKey);
    const free = [...this.#byId.values()].filter(
      record => record.life === 'live' && !this.#claimed.has(record) && (wantsAll || !this.#keyOf(record).trim()),
    );
    if (free.length === 0) return;
    const siteKey = (text = ''): string => (website && siteOf(text)?.key) || '';
    const ofRecords = free.map(record => ({
      record,
      name: this.#nameOf(record),
      site: siteKey(cellText(record, website?.id)),
    }));
    const ofRows = rows.map(row => ({row, name: this.#nameIn(row), site: siteKey(row.cells[website?.index ?? -1])}));

    const likenesses: [why: string, markOf: (side: {name: string; site: string}) => string, isSure?: true][] = [
      ['Same name and website', side => side.name && side.site && `${side.name} ${side.site}`, true],
      ['Same name', side => side.name],
      ['Same website', side => side.site],
    ];
    const placed = new Set<Row>();
    for (const [why, markOf, isSure] of likenesses) {
      const holders = Map.groupBy(ofRecords, markOf);
      for (const [mark, sharing] of Map.groupBy(ofRows, markOf)) {
        const open = sharing.map(({row}) => row).filter(row => !placed.has(row));
        const alike = (holders.get(mark) ?? []).map(({record}) => record).filter(record => !this.#claimed.has(record));
        // A host that many share says nothing about who is meant.
        if (!mark || open.length + alike.length > MOST_NAMESAKES) continue;
        const kind = isSure && open.length === 1 && alike.length === 1 ? 'paired' : 'likely';
        for (const row of open) {
          // Two different IDs are two organisations, whatever they are called.
          const record = alike.find(
            each => !this.#claimed.has(each) && (keyIsIdentity || !hasKey(row) || !this.#keyOf(each).trim()),
          );
          if (!record) continue;
          placed.add(row);
          this.fates[row.at] = {kind, record, why, otherwise: this.fates[row.at]};
          this.#claimed.add(record);
        }
      }
    }
  }
}

/** Says what becomes of each of a file's rows. What points to no one record for sure is offered, never guessed. */
export function pairRows(cells: readonly string[][], records: readonly KnownRecord[], marks: Marks): Fate[] {
  const pairing = new Pairing(records, marks);
  const {fates} = pairing;
  const rows = cells.map((each, at) => ({at, key: each[marks.key.index] ?? '', cells: each}));
  const holders = Map.groupBy(records, record => looseKey(cellText(record, marks.key.id)));
  const keyless = new Set<Row>();
  for (const [key, sharing] of Map.groupBy(rows, row => looseKey(row.key))) {
    const isLost = key === '' || (isShortened(sharing[0]?.key ?? '') && !holders.has(key));
    if (!isLost) pairing.byKey(sharing, holders.get(key) ?? []);
    for (const row of isLost ? sharing : []) {
      keyless.add(row);
      fates[row.at] = skipped(key ? 'A spreadsheet has shortened its key.' : 'Its key is empty.');
    }
  }
  pairing.byLikeness(rows.filter(row => keyless.has(row) || fates[row.at]?.kind === 'new'));
  return fates;
}
