import {z} from 'zod';
import type {ConversationResult} from '../../../connectors/http/converse.ts';
import {interpretAnswer} from '../../../connectors/providers/model/interpret.ts';
import {chooseModel} from '../../../connectors/providers/model/model.ts';
import {type ModelCall, modelRequest} from '../../../connectors/providers/model/request.ts';
import {jsonSchemaOf, readStructure} from '../../../connectors/providers/model/structure.ts';
import {oneRequest} from '../../../connectors/providers/shared/define.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import type {PricedModel, Protocol, Tokens} from '../../../zero-schema/enrich/prompts/models.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {type Access, connectorInput, getAccess} from '../connectors/accounts.ts';
import type {Errand} from '../requests/ledger.ts';
import {send} from '../requests/send.ts';
import {findModelSettings} from './settings.ts';
import {modelSlots} from './slots.ts';

/** A workspace's model server. It holds the key, so it must not be stored or logged. */
export type Model = {workspaceId: string; protocol: Protocol; access: Access; models: readonly PricedModel[]};

export async function findModel(work: Work, workspaceId: string): Promise<Model | undefined> {
  const settings = await findModelSettings(work, workspaceId);
  if (!settings?.models.length) return undefined;
  const access = await getAccess(work, {workspaceId, isSample: false}, 'model');
  return access.baseUrl ? {workspaceId, protocol: settings.protocol, access, models: settings.models} : undefined;
}

export type Question<Value> = Pick<ModelCall, 'system' | 'messages' | 'maxTokens'> & {
  /** An object that the answer must fit. Without it, `value` is the text. */
  schema?: z.ZodType<Value>;
  /** One of the workspace's models. Without it, the first. */
  modelId?: string;
  errand: Omit<Errand, 'workspaceId'>;
  signal?: AbortSignal;
};

export type Answer<Value> = {credits: number; result: ConversationResult} & (
  | {ok: true; text: string; value: Value; modelId: string; tokens: Tokens; cost: number}
  | {ok: false; cause: FailureCause; message: string; retryAfterSeconds?: number}
);

const Spent = z.object({
  model: z.string(),
  tokens: z.object({input: z.number(), output: z.number()}),
  cost: z.number(),
});

/** Asks once, for one credit. It can take minutes, so call it outside any transaction. */
export async function askModel<Value = string>(
  services: Services,
  {workspaceId, protocol, access, models}: Model,
  {schema, modelId, errand, signal, ...question}: Question<Value>,
): Promise<Answer<Value>> {
  const call = (): ModelCall => ({
    ...question,
    // Newer models think before they answer, and that counts against the same limit.
    maxTokens: question.maxTokens + services.settings.WINNOW_THINKING_TOKENS,
    protocol,
    model: chooseModel(models, modelId),
    schema: schema && jsonSchemaOf(schema),
  });
  const read = (text: string): {value: Value} | {problem: string} =>
    schema ? readStructure(text, schema) : {value: text as Value};
  const connector = oneRequest(
    input => modelRequest(call(), input),
    reply => interpretAnswer(reply, call(), text => [{url: '', title: '', excerpt: text}]),
  );
  const input: FireInput = {name: '', website: null, want: 'text', params: {}};
  const conversation = connector.converse(connectorInput(input, access));
  const service = {connector: 'model', access, input} as const;
  const result = await send({services, signal}, {...errand, workspaceId}, conversation, {
    service,
    slots: modelSlots(services, access, errand),
  });
  const {cause, reason, retryAfterSeconds, items, facts, credits = 0} = result.interpretation;
  if (cause === 'model-truncated') {
    return {ok: false, cause, message: `${reason} WINNOW_THINKING_TOKENS raises it.`, credits, result};
  }
  if (cause) return {ok: false, cause, message: reason, retryAfterSeconds, credits, result};

  const text = items[0]?.excerpt ?? '';
  const structure = read(text);
  if ('problem' in structure) {
    const message = `The answer does not have the structure asked for. ${structure.problem}`;
    return {ok: false, cause: 'model-invalid', message, credits, result};
  }
  const {model, tokens, cost} = Spent.parse(facts);
  return {ok: true, text, value: structure.value, modelId: model, tokens, cost, credits, result};
}
