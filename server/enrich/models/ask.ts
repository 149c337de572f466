import {z} from 'zod';
import type {ConnectorInput} from '../../../connectors/connector.ts';
import {runConversation} from '../../../connectors/http/converse.ts';
import {interpretAnswer} from '../../../connectors/providers/model/interpret.ts';
import {chooseModel} from '../../../connectors/providers/model/model.ts';
import {type ModelCall, modelRequest} from '../../../connectors/providers/model/request.ts';
import {jsonSchemaOf, readStructure} from '../../../connectors/providers/model/structure.ts';
import {oneRequest} from '../../../connectors/providers/shared/define.ts';
import type {PricedModel, Protocol, Tokens} from '../../../zero-schema/enrich/prompts/models.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {getAccess} from '../connectors/accounts.ts';
import {findModelSettings} from './settings.ts';

/** A workspace's model server. It holds the key, so it must not be stored or logged. */
export type Model = {protocol: Protocol; baseUrl: string; key: string | undefined; models: readonly PricedModel[]};

export async function findModel(work: Work, workspaceId: string): Promise<Model | undefined> {
  const settings = await findModelSettings(work, workspaceId);
  if (!settings?.models.length) return undefined;
  const {baseUrl, key} = await getAccess(work, {workspaceId, isSample: false}, 'model');
  return baseUrl ? {protocol: settings.protocol, baseUrl, key, models: settings.models} : undefined;
}

export type Question<Value> = Pick<ModelCall, 'system' | 'messages' | 'maxTokens'> & {
  /** An object that the answer must fit. Without it, `value` is the text. */
  schema?: z.ZodType<Value>;
  /** One of the workspace's models. Without it, the first. */
  modelId?: string;
  signal?: AbortSignal;
};

export type Answer<Value> =
  | {ok: true; text: string; value: Value; modelId: string; tokens: Tokens; cost: number}
  | {ok: false; cause: FailureCause; message: string; retryAfterSeconds?: number};

const Spent = z.object({
  model: z.string(),
  tokens: z.object({input: z.number(), output: z.number()}),
  cost: z.number(),
});

/** Asks once, without a fire or a receipt. It can take minutes, so call it outside any transaction. */
export async function askModel<Value = string>(
  {http}: Pick<Services, 'http'>,
  {protocol, baseUrl, key, models}: Model,
  {schema, modelId, signal, ...question}: Question<Value>,
): Promise<Answer<Value>> {
  const call = (): ModelCall => ({
    ...question,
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
  const input: ConnectorInput = {
    name: '',
    website: null,
    want: 'text',
    params: {},
    baseUrl,
    hasKey: key !== undefined,
    contact: '',
    now: new Date(),
  };
  const {interpretation} = await runConversation(connector.converse(input), {client: http, key, signal});
  const {cause, reason, retryAfterSeconds, items, facts} = interpretation;
  if (cause) return {ok: false, cause, message: reason, retryAfterSeconds};

  const text = items[0]?.excerpt ?? '';
  const result = read(text);
  if ('problem' in result) {
    const message = `The answer does not have the structure asked for: ${result.problem}`;
    return {ok: false, cause: 'model-invalid', message};
  }
  const {model, tokens, cost} = Spent.parse(facts);
  return {ok: true, text, value: result.value, modelId: model, tokens, cost};
}
