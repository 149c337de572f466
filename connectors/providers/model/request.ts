import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {PricedModel, Protocol} from '../../../zero-schema/enrich/prompts/models.ts';
import type {ConnectorInput, OutboundRequest} from '../../connector.ts';
import {BEARER_KEY, postJson} from '../shared/define.ts';
import {endpoint} from '../shared/params.ts';
import {fitsStrictMode} from './structure.ts';

export type Message = {role: 'user' | 'assistant'; content: string};

export type ModelCall = {
  protocol: Protocol;
  model: PricedModel;
  /** A list is a series of slabs, steadiest first, each of which the server may cache. */
  system?: string | readonly string[];
  messages: readonly Message[];
  maxTokens: number;
  /** The JSON Schema that the answer must fit. */
  schema?: JsonObject;
};

/** A local server may have to load the model first. */
const TIMEOUT_MS = 180_000;
const CACHE_MARKS = 4;

const slabsOf = ({system = []}: ModelCall): string[] => [system].flat().filter(slab => slab.trim());

function anthropicBody(call: ModelCall): object {
  const cacheable = Array.isArray(call.system);
  const system = slabsOf(call).map((text, index) => ({
    type: 'text',
    text,
    cache_control: cacheable && index < CACHE_MARKS ? {type: 'ephemeral'} : undefined,
  }));
  return {
    model: call.model.id,
    max_tokens: call.maxTokens,
    system: system.length > 0 ? system : undefined,
    messages: call.messages,
    output_config: call.schema && {format: {type: 'json_schema', schema: call.schema}},
  };
}

/** OpenAI's newer models refuse max_tokens wherever they are hosted, and it is the only name that Ollama reads. */
const NEWER_LIMIT_HOSTS = /(?:^|\.)(?:api\.openai\.com|azure\.(?:com|us|cn)|azure-api\.net)$/;
const NEWER_LIMIT_MODELS = /^(?:gpt-[5-9]|o[1-9])(?![^.-])/;

function openAiBody(call: ModelCall, baseUrl: string): object {
  const system = slabsOf(call).join('\n\n');
  const isNewer = NEWER_LIMIT_HOSTS.test(URL.parse(baseUrl)?.hostname ?? '') || NEWER_LIMIT_MODELS.test(call.model.id);
  const {schema} = call;
  return {
    model: call.model.id,
    [isNewer ? 'max_completion_tokens' : 'max_tokens']: call.maxTokens,
    messages: system ? [{role: 'system', content: system}, ...call.messages] : call.messages,
    response_format: schema && {
      type: 'json_schema',
      json_schema: {name: 'answer', strict: fitsStrictMode(schema), schema},
    },
  };
}

export function modelRequest(call: ModelCall, input: ConnectorInput): OutboundRequest {
  const isAnthropic = call.protocol === 'anthropic';
  // Servers publish their address with and without its version, and some with the whole path.
  const baseUrl = input.baseUrl.replace(/\/(?:messages|chat\/completions)\/*$/, '');
  const version = /\/v\d\w*(?:\/|$)/.test(URL.parse(baseUrl)?.pathname ?? '') ? '' : '/v1';
  const url = endpoint({...input, baseUrl}, version + (isAnthropic ? '/messages' : '/chat/completions'));
  const post = postJson(url, isAnthropic ? anthropicBody(call) : openAiBody(call, baseUrl));
  const keyPlace = isAnthropic ? ({in: 'header', name: 'x-api-key'} as const) : BEARER_KEY;
  return {
    ...post,
    headers: {...post.headers, ...(isAnthropic && {'anthropic-version': '2023-06-01'})},
    purpose: 'prompt',
    key: input.hasKey ? keyPlace : undefined,
    timeoutMs: TIMEOUT_MS,
  };
}
