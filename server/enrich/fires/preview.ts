import {previewConversation} from '../../../connectors/http/converse.ts';
import {CONNECTORS} from '../../../connectors/registry.ts';
import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import {tokensIn, tokenValue} from '../../../zero-schema/enrich/fires/templates.ts';
import type {FirePreview} from '../../../zero-schema/enrich/fires/verbs.ts';
import type {Work} from '../../core/database/transaction.ts';
import {connectorInput, getAccess} from '../connectors/accounts.ts';
import {withAcceptedItems} from '../prompts/accepted-items.ts';
import {type FirePlan, fireInput} from './plan-fire.ts';

export async function previewPlan(work: Work, plan: FirePlan): Promise<FirePreview> {
  const {pack, step, subject, setup, sheet} = plan;
  const obstacle = obstacleTo(pack, step, subject, setup);
  const empty = new Set(
    Object.values(step.params)
      .flatMap(tokensIn)
      .filter(token => tokenValue(token, subject) === ''),
  );
  const preview: FirePreview = {
    stepId: step.id,
    request: null,
    problem: obstacle?.message ?? null,
    warnings: [...empty].map(token => `{{${token}}} is empty for this record.`),
    credits: priceOf(step.connector, fireInput(plan)),
  };
  // Without a key the request can still be shown, which is how people decide whether to get one.
  const connector = CONNECTORS[step.connector];
  if (!connector || (obstacle && obstacle.kind !== 'setup')) return preview;

  const access = await getAccess(work, sheet, step.connector);
  const input = connectorInput(fireInput(await withAcceptedItems(work, plan)), access);
  const first = previewConversation(connector.converse(input), access.contact || undefined);
  if ('request' in first) return {...preview, request: first.request};
  return {...preview, problem: preview.problem ?? first.interpretation.reason};
}
