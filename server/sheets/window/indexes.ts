import {isLostConnection} from '../../core/database/sql.ts';
import type {Services} from '../../core/services.ts';
import {SheetIndex} from './sheet-index.ts';
import {TOUCHES_KEPT_MS} from './touched.ts';

const FOLLOW_EVERY_MS = 150;
const TRIM_EVERY_MS = 5000;
const UNUSED_KEPT_MS = 10 * 60_000;
/** For all sheets together. Only what people have on screen can take it higher. */
const MOST_BYTES = 768 * 1024 * 1024;

type Entry = {opened: Promise<SheetIndex>; index?: SheetIndex; users: Set<() => void>; usedAt: number};
type Spare = {usedAt: number; bytes: number; forget(): void};

/** The sheets that are open on this server. Each follows Postgres by itself, so any server gives the same answers. */
export class Indexes {
  readonly #services: Services;
  readonly #mostBytes: number;
  readonly #entries = new Map<string, Entry>();
  readonly #timers = [
    setInterval(() => this.#follow(), FOLLOW_EVERY_MS),
    setInterval(() => this.trim(), TRIM_EVERY_MS),
  ];

  constructor(services: Services, mostBytes = MOST_BYTES) {
    this.#services = services;
    this.#mostBytes = mostBytes;
  }

  /** `lost` is called if the index can no longer be kept right. */
  use(workspaceId: string, sheetId: string, lost: () => void): {opened: Promise<SheetIndex>; release(): void} {
    const entry = this.#entries.get(sheetId) ?? this.#open(workspaceId, sheetId);
    entry.users.add(lost);
    return {
      opened: entry.opened,
      release() {
        entry.users.delete(lost);
        entry.usedAt = Date.now();
      },
    };
  }

  #open(workspaceId: string, sheetId: string): Entry {
    const entry: Entry = {opened: SheetIndex.open(this.#services, {workspaceId, sheetId}), users: new Set(), usedAt: 0};
    this.#entries.set(sheetId, entry);
    entry.opened.then(
      index => Object.assign(entry, {index}),
      () => this.#drop(sheetId),
    );
    return entry;
  }

  #drop(sheetId: string): void {
    for (const lost of this.#entries.get(sheetId)?.users ?? []) lost();
    this.#entries.delete(sheetId);
  }

  #follow(): void {
    for (const [sheetId, {index, users}] of this.#entries) {
      if (!index) continue;
      if (Date.now() - index.caughtUpAt > TOUCHES_KEPT_MS / 2) this.#drop(sheetId);
      else if (users.size > 0) {
        // An outage is waited out, so that no order is lost to it. Anything else means that the sheet has gone.
        index.catchUp().catch(error => isLostConnection(error) || this.#drop(sheetId));
      }
    }
  }

  /** Forgets what nobody has used for a while, and then the least recently used until the rest fits. */
  trim(): void {
    let bytes = 0;
    const spare: Spare[] = [];
    for (const [sheetId, {index, users, usedAt}] of this.#entries) {
      if (!index) continue;
      bytes += index.slots.bytes;
      for (const [key, kept] of index.kept) {
        bytes += kept.bytes;
        if (kept.users > 0 || !kept.isFilled) continue;
        spare.push({usedAt: kept.usedAt, bytes: kept.bytes, forget: () => index.kept.delete(key)});
      }
      if (users.size === 0) spare.push({usedAt, bytes: index.slots.bytes, forget: () => this.#drop(sheetId)});
    }
    for (const each of spare.sort((a, b) => a.usedAt - b.usedAt)) {
      if (bytes <= this.#mostBytes && Date.now() - each.usedAt < UNUSED_KEPT_MS) break;
      each.forget();
      bytes -= each.bytes;
    }
  }

  close(): void {
    for (const timer of this.#timers) clearInterval(timer);
  }
}
