import {DEFAULT_LIMITS} from '../../../connectors/http/limits.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {FirePlan} from '../fires/plan-fire.ts';
import {readsSites} from '../fires/visits.ts';

type Experience = {packKey: string; stepId: string; ms: number; foundShare: number};

/** How many of a pack's fires are enough to go by. */
const SAMPLE = 5000;
/** A read of a site has a request out for about half of its time, and leaves its place to another for the rest. */
const READS_PER_REQUEST = 2;
const PAGES_A_READ = 2;
const UNKNOWN = {ms: 3000, foundShare: 0.5};

/** Adds up how long a batch should take, from how its steps have gone on this sheet. */
export async function startEstimate(
  {sql, services}: Work,
  sheetId: string,
  packKeys: string[],
): Promise<{add(chain: readonly FirePlan[]): void; ms(rows: number): number}> {
  const experience = await sql<Experience[]>`
    select pack_key as "packKey", step_id as "stepId",
      avg(extract(epoch from finished_at - started_at) * 1000)::float8 as ms,
      (count(*) filter (where status = 'found') + 1)::float8 / (count(*) + 2) as "foundShare"
    from unnest(${packKeys}::text[]) wanted (key), lateral (
      select pack_key, step_id, status, started_at, finished_at from fires
      where sheet_id = ${sheetId} and pack_key = wanted.key and status in ('found', 'not_found', 'error')
        and started_at is not null
      limit ${SAMPLE}
    ) ended
    group by pack_key, step_id`;
  const pacedMs = new Map<string, number>();
  let workMs = 0;
  return {
    add(chain) {
      let reached = 1;
      for (const plan of chain) {
        const {pack, step} = plan;
        const {ms, foundShare} =
          experience.find(({packKey, stepId}) => packKey === pack.key && stepId === step.id) ?? UNKNOWN;
        const {account, paceMs} = CATALOGUE[step.connector];
        workMs += (reached * ms) / (readsSites(step.connector) ? READS_PER_REQUEST : 1);
        pacedMs.set(account, (pacedMs.get(account) ?? 0) + reached * paceMs);
        const {website} = plan.subject;
        if (readsSites(step.connector) && !plan.sheet.isSample && website.kind === 'address') {
          const host = bareHost(website.host);
          pacedMs.set(host, (pacedMs.get(host) ?? 0) + reached * PAGES_A_READ * DEFAULT_LIMITS.paceMs);
        }
        if (pack.walk === 'until-found') reached *= 1 - foundShare;
      }
    },
    // The workers share the work, but the pace of a service or a host is the same however many there are.
    ms: rows =>
      Math.round(
        pacedMs
          .values()
          .reduce(
            (most, ms) => Math.max(most, ms),
            workMs / Math.max(1, Math.min(rows, services.settings.WINNOW_CONCURRENCY)),
          ),
      ),
  };
}
