import type {Interpretation} from '../../../connectors/connector.ts';
import {withContact} from '../../../connectors/http/client.ts';
import {runConversation} from '../../../connectors/http/converse.ts';
import {CONNECTORS, probeInput} from '../../../connectors/registry.ts';
import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {SETUP_WORDS, setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {defineTask, enqueue, PRIORITY, type Task} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {requireCredits} from '../fires/spend.ts';
import {getCredentials, getSetup} from './accounts.ts';
import {awaitTurn} from './fire-hooks.ts';
import {askTurn, laneOf, pauseLane} from './turns.ts';

type Probing = {testId: string; workspaceId: string; connector: ConnectorId};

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
    const {testId, workspaceId, connector} = probing;
    const {services, signal} = attempt;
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
    const {baseUrl, key, contact} = access;
    const input = {...probe, baseUrl, hasKey: key !== undefined, contact, now: new Date()};
    const conversation = begun.count > 0 ? CONNECTORS[connector]?.converse(input) : undefined;
    const options = {
      client: withContact(services.http, contact),
      key,
      signal,
      beforeSend: () => awaitTurn(lane, attempt),
    };
    const answer = conversation ? (await runConversation(conversation, options)).interpretation : INTERRUPTED;
    const {outcome, cause = null, reason, advice = null, retryAfterSeconds} = answer;
    if (lane && retryAfterSeconds) await pauseLane(sql, lane, retryAfterSeconds);
    const mayBeCharged = cause === null || cause === 'unknown-fate' || cause === 'timeout';
    await sql`
      update connector_tests set status = ${outcome}, cause = ${cause}, reason = ${reason}, advice = ${advice},
        credits = ${answer.credits ?? (mayBeCharged ? CATALOGUE[connector].credits : 0)}, finished_at = now()
      where id = ${testId} and finished_at is null`;
  },
});

export async function queueProbe(scope: ServerScope, connector: ConnectorId): Promise<string> {
  const {sql, actor} = scope;
  const {workspaceId} = actor;
  const {label, credits} = CATALOGUE[connector];
  const need = setupNeed(connector, await getSetup(scope, {workspaceId, isSample: false}));
  if (need) throw new Refusal('invalid', `${label} ${SETUP_WORDS[need].sentence}.`);
  if (credits > 0) await requireCredits(sql, workspaceId, credits);
  const testId = scope.newId();
  await sql`
    insert into connector_tests (id, workspace_id, connector, status, credits)
    values (${testId}, ${workspaceId}, ${connector}, 'queued', ${credits})`;
  await enqueue(sql, runProbe, {testId, workspaceId, connector}, {priority: PRIORITY.click});
  scope.journal.summary = `tested ${label}`;
  return testId;
}
