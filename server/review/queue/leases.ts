import {LEASE_SECONDS} from '../../../zero-schema/review/queue/offer.ts';
import type {Services} from '../../core/services.ts';

export type Leasable = {id: string; subject: string};

export type LeaseRequest<Wanted> = {
  sheetId: string;
  userId: string;
  held: readonly Leasable[];
  /** Best first. The first `count` that are free are granted. */
  wanted: readonly Wanted[];
  count: number;
};

export type Leases<Wanted> = {granted: Wanted[]; lost: Leasable[]; withOthers: number};

/** Replaces one person's leases on a sheet. People take turns at this, so no two are granted the same thing. */
export function lease<Wanted extends Leasable>(
  {sql: pool}: Services,
  {sheetId, userId, held, wanted, count}: LeaseRequest<Wanted>,
): Promise<Leases<Wanted>> {
  return pool.begin(async sql => {
    await sql`select pg_advisory_xact_lock(hashtextextended(${`queue ${sheetId}`}, 0))`;
    await sql`delete from queue_leases where sheet_id = ${sheetId} and (user_id = ${userId} or expires_at <= now())`;
    const others = await sql<{subject: string}[]>`select subject from queue_leases where sheet_id = ${sheetId}`;
    const taken = new Set(others.map(({subject}) => subject));
    const isFree = ({subject}: Leasable): boolean => !taken.has(subject);
    const free = wanted.filter(isFree);
    const granted = free.slice(0, count);
    const subjects = new Set([...held.filter(isFree), ...granted].map(({subject}) => subject));
    await sql`
      insert into queue_leases (subject, sheet_id, user_id, expires_at)
      select unnest(${[...subjects]}::text[]), ${sheetId}, ${userId}, now() + make_interval(secs => ${LEASE_SECONDS})`;
    return {granted, lost: held.filter(each => !isFree(each)), withOthers: wanted.length - free.length};
  });
}
