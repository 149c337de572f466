import {nameKey, siteOf} from '../../../zero-schema/sheets/duplicates/identity-keys.ts';
import {inertText} from '../tables/write-csv.ts';
import {forEachInTurns, inGroups} from './in-groups.ts';
import {isShortened, looseKey} from './loose-key.ts';
import type {MarkedRecord, Marks} from './read-sheet.ts';

export type Pair = {
  kind: 'paired' | 'likely';
  record: MarkedRecord;
  /** The merged-away record whose key the row has. */
  alias?: MarkedRecord;
  /** Given when the keys differ. */
  why?: string;
  /** What becomes of a likely pair's row if it is another organisation after all. */
  otherwise?: Unpaired;
  /** Another live record has the row's very key. */
  keyIsTaken?: true;
};

/** A new row takes the place of a withdrawn record with its key, so that no redo can bring back a second. */
export type Unpaired = {kind: 'new'; withdrawn?: MarkedRecord} | {kind: 'skipped'; why: string};

export type Fate = Pair | Unpaired;

export const isPair = (fate: Fate | undefined): fate is Pair => fate?.kind === 'paired' || fate?.kind === 'likely';

export type MarkedRow = Marks & {at: number};

const LIVES: MarkedRecord['life'][] = ['live', 'merged', 'archived', 'withdrawn'];
/** More records than this under one key are not told apart by their names. */
const MOST_NAMESAKES = 20;

const skipped = (why: string): Fate => ({kind: 'skipped', why});

/** Those that are the most alive. */
function foremost(records: readonly MarkedRecord[]): MarkedRecord[] {
  const life = LIVES.find(each => records.some(record => record.life === each));
  return records.filter(record => record.life === life);
}

class Pairing {
  readonly fates: Fate[];
  readonly #records: readonly MarkedRecord[];
  /** Those that another was merged into, by id. */
  readonly #survivors: Map<string, MarkedRecord>;
  readonly #claimed = new Set<MarkedRecord>();

  constructor(rowCount: number, records: readonly MarkedRecord[]) {
    this.fates = Array.from({length: rowCount});
    this.#records = records;
    const ids = new Set(records.filter(({life}) => life === 'merged').map(({mergedInto}) => mergedInto));
    this.#survivors = new Map(records.filter(({id}) => ids.has(id)).map(record => [record.id, record]));
  }

  #claim(holder: MarkedRecord, kind: Pair['kind'], why?: string): Fate {
    if (holder.life === 'withdrawn') return {kind: 'new', withdrawn: holder};
    if (this.#claimed.has(holder)) return skipped('Another row of the file has its record.');
    this.#claimed.add(holder);
    let record: MarkedRecord | undefined = holder;
    const passed = new Set<MarkedRecord>();
    for (; record?.life === 'merged' && !passed.has(record); record = this.#survivors.get(record.mergedInto ?? ''))
      passed.add(record);
    if (record?.life !== 'live') return skipped('Its record is archived. Restore it to update it.');
    return record === holder ? {kind, record, why} : {kind, record, alias: holder, why: 'Merged into this record'};
  }

  /** Rows and records whose keys are loosely equal. */
  byKey(rows: readonly MarkedRow[], holders: readonly MarkedRecord[]): void {
    const byExactKey = Map.groupBy(holders, holder => inertText(holder.key));
    const rowsByKey = Map.groupBy(rows, ({key}) => inertText(key));
    const near = foremost(
      holders.filter(holder => holder.life !== 'withdrawn' && !rowsByKey.has(inertText(holder.key))),
    );
    for (const [key, twins] of rowsByKey) {
      const exact = foremost(byExactKey.get(key) ?? []);
      for (const row of twins) this.fates[row.at] = this.#fateOf(row, twins, exact, near);
    }
  }

  #fateOf(row: MarkedRow, twins: readonly MarkedRow[], exact: MarkedRecord[], near: MarkedRecord[]): Fate {
    const [same] = exact;
    const [similar] = near;
    const inDoubt = similar || exact.length > 1;
    const name = inDoubt && twins.length + exact.length + near.length <= MOST_NAMESAKES ? nameKey(row.name) : '';
    const named = name ? [...exact, ...near].filter(holder => nameKey(holder.name) === name) : [];
    const spelling = 'Its key is written differently';
    const isAlone = (): boolean => twins.every(twin => twin === row || nameKey(twin.name) !== name);
    if (named[0] && named.length === 1 && isAlone() && (twins.length === 1 || named[0].life !== 'withdrawn')) {
      if (exact.includes(named[0])) return this.#claim(named[0], 'paired');
      return {...this.#claim(named[0], 'paired', spelling), ...(same?.life === 'live' && {keyIsTaken: true})};
    }
    if (twins.length > 1) return skipped(`${twins.length} rows of the file have this key.`);
    if (same?.life === 'live' && exact.length > 1) return skipped(`${exact.length} records have this key.`);
    if (same) return this.#claim(same, 'paired');
    if (near.length > 1) return skipped(`${near.length} records have nearly this key.`);
    return similar ? this.#claim(similar, 'likely', spelling) : {kind: 'new'};
  }

  /** Rows that no key has placed, with the live records that no row has claimed. */
  async byLikeness(rows: readonly MarkedRow[], keyIsIdentity: boolean): Promise<void> {
    if (rows.length === 0) return;
    const keyless = new Set(rows.filter(row => this.fates[row.at]?.kind !== 'new'));
    const wantsAll = keyIsIdentity || keyless.size > 0;
    const free = this.#records.filter(
      record => record.life === 'live' && (wantsAll || !record.key.trim()) && !this.#claimed.has(record),
    );
    if (free.length === 0) return;
    // Nothing reads these two as they were written any more, and copies would double the memory.
    for (const sides of [free, rows])
      await forEachInTurns<Marks>(sides, side => {
        side.name = nameKey(side.name);
        side.website = siteOf(side.website)?.key ?? '';
      });

    const likenesses: [why: string, markOf: (side: Marks) => string, isSure?: true][] = [
      ['Same name and website', side => side.name && side.website && `${side.name} ${side.website}`, true],
      ['Same name', side => side.name],
      ['Same website', side => side.website],
    ];
    for (const [why, markOf, isSure] of likenesses) {
      await inGroups(rows, free, markOf, (mark, sharing, holders) => {
        if (!mark) return;
        const open = sharing.filter(row => !isPair(this.fates[row.at]));
        const alike = holders.filter(record => !this.#claimed.has(record));
        // A host that many share says nothing about who is meant.
        if (open.length + alike.length > MOST_NAMESAKES) return;
        const kind = isSure && open.length === 1 && alike.length === 1 ? 'paired' : 'likely';
        for (const row of open) {
          // Two different IDs are two organisations, whatever they are called.
          const record = alike.find(
            each => !this.#claimed.has(each) && (keyIsIdentity || keyless.has(row) || !each.key.trim()),
          );
          const otherwise = this.fates[row.at];
          if (!record || isPair(otherwise)) continue;
          this.fates[row.at] = {kind, record, why, otherwise};
          this.#claimed.add(record);
        }
      });
    }
  }
}

/**
 * Says what becomes of each of a file's rows. What points to no one record for sure is offered, never guessed. It uses
 * up the names and websites of both sides. `keyIsIdentity` says that the key is one of those two.
 */
export async function pairRows(
  rows: readonly MarkedRow[],
  records: readonly MarkedRecord[],
  keyIsIdentity: boolean,
): Promise<Fate[]> {
  const pairing = new Pairing(rows.length, records);
  const {fates} = pairing;
  const keyless = new Set<MarkedRow>();
  await inGroups(
    rows,
    records,
    (side: Marks) => looseKey(side.key),
    (key, sharing, holders) => {
      const isLost = key === '' || (isShortened(sharing[0]?.key ?? '') && holders.length === 0);
      if (!isLost) return pairing.byKey(sharing, holders);
      const fate = skipped(key ? 'A spreadsheet has shortened its key.' : 'Its key is empty.');
      for (const row of sharing) {
        keyless.add(row);
        fates[row.at] = fate;
      }
    },
  );
  await pairing.byLikeness(
    rows.filter(row => fates[row.at]?.kind === 'new' || keyless.has(row)),
    keyIsIdentity,
  );
  return fates;
}
