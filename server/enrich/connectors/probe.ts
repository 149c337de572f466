import type {Interpretation} from '../../../connectors/connector.ts';
import {probeInput} from '../../../connectors/registry.ts';
import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {SETUP_WORDS, setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {defineTask, enqueue, PRIORITY, type Task} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {monthlySpend, requireRoom} from '../requests/ledger.ts';
import {askConnector} from '../requests/send.ts';
import {askTurn, laneOf} from '../requests/turns.ts';
import {getCredentials, getSetup} from './accounts.ts';

type Probing = {testId: string; workspaceId: string; userId?: string | null; connector: ConnectorId};

const LONGEST_WAIT_MS = 15_000;

const INTERRUPTED: Interpretation = {
  outcome: 'error',
  cause: 'unknown-fate',
  reason: 'Winnow stopped while this test was out.',
  advice: 'Test again.',
  items: [],
};

export const runProbe: Task<Probing> = defineTask({
  name: 'test_connector',
  async run(probing, attempt) {
    const {testId, workspaceId, userId, connector} = probing;
    const {services} = attempt;
    const {sql} = services;
    const access = await getCredentials({sql, services}, {workspaceId, isSample: false}, connector);
    const probe = probeInput(connector);
    const lane = laneOf(connector, access, probe);
    const waitMs = lane ? await inTransaction(services, work => askTurn(work.sql, lane, true)) : 0;
    if (waitMs > LONGEST_WAIT_MS) {
      const reason = `The service asked for a pause, which has ${Math.ceil(waitMs / 1000)} s to run.`;
      await sql`
        update connector_tests set status = 'rate_limited', cause = 'throttled', reason = ${reason},
          advice = 'Test again after that.', credits = 0, finished_at = now() where id = ${testId}`;
      return;
    }
    if (waitMs > 0) return enqueue(sql, runProbe, probing, {runAt: Date.now() + waitMs, priority: PRIORITY.click});

    // As with a fire, a test that was cut short is not sent a second time.
    const begun = await sql`update connector_tests set status = 'firing' where id = ${testId} and status = 'queued'`;
    const errand = {purpose: 'test', workspaceId, userId} as const;
    const answer =
      begun.count > 0
        ? (await askConnector(attempt, errand, {connector, access, input: probe})).interpretation
        : INTERRUPTED;
    const {outcome, cause = null, reason, advice = null, credits = CATALOGUE[connector].credits} = answer;
    await sql`
      update connector_tests set status = ${outcome}, cause = ${cause}, reason = ${reason}, advice = ${advice},
        credits = ${credits}, finished_at = now()
      where id = ${testId} and finished_at is null`;
  },
});

export async function queueProbe(scope: ServerScope, connector: ConnectorId): Promise<string> {
  const {sql, actor} = scope;
  const {workspaceId, userId} = actor;
  const {label, credits} = CATALOGUE[connector];
  const need = setupNeed(connector, await getSetup(scope, {workspaceId, isSample: false}));
  if (need) throw new Refusal('invalid', `${label} ${SETUP_WORDS[need].sentence}.`);
  requireRoom(await monthlySpend(sql, workspaceId), credits);
  const testId = scope.newId();
  await sql`
    insert into connector_tests (id, workspace_id, connector, status, credits)
    values (${testId}, ${workspaceId}, ${connector}, 'queued', ${credits})`;
  await enqueue(sql, runProbe, {testId, workspaceId, userId, connector}, {priority: PRIORITY.click});
  scope.journal.summary = `tested ${label}`;
  return testId;
}
