import {z} from 'zod';
import {costOf, dollars, type Tokens} from '../../../zero-schema/enrich/prompts/models.ts';
import type {FoundItem, HttpReply, Interpretation} from '../../connector.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {maybe, maybeText, readJson} from '../shared/reply.ts';
import type {ModelCall} from './request.ts';

const SERVER = {name: 'The model server', keyed: true};

type Completion = {text: string; stop: 'done' | 'truncated' | 'refused'; tokens: Tokens};

const Count = z.number().catch(0);

const AnthropicReply = z
  .object({
    content: z.array(z.object({type: z.string(), text: maybeText})),
    stop_reason: maybeText,
    usage: maybe(
      z.object({
        input_tokens: Count,
        output_tokens: Count,
        cache_creation_input_tokens: Count,
        cache_read_input_tokens: Count,
      }),
    ),
  })
  .transform(({content, stop_reason: stop = '', usage}): Completion => {
    const input = usage ? usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens : 0;
    const isCut = ['max_tokens', 'model_context_window_exceeded'].includes(stop);
    return {
      text: content.map(block => (block.type === 'text' ? block.text : '')).join(''),
      stop: stop === 'refusal' ? 'refused' : isCut ? 'truncated' : 'done',
      tokens: {input, output: usage?.output_tokens ?? 0},
    };
  });

const Choice = z.object({message: z.object({content: maybeText, refusal: maybeText}), finish_reason: maybeText});
const OpenAiReply = z
  .object({
    choices: z.tuple([Choice], z.unknown()),
    usage: maybe(z.object({prompt_tokens: Count, completion_tokens: Count})),
  })
  .transform(({choices: [{message, finish_reason: stop}], usage}): Completion => {
    const isRefused = Boolean(message.refusal) || stop === 'content_filter';
    return {
      // Local reasoning models think aloud before they answer.
      text: (message.refusal || message.content || '').replace(/^\s*<think>.*?<\/think>/s, ''),
      stop: isRefused ? 'refused' : stop === 'length' ? 'truncated' : 'done',
      tokens: {input: usage?.prompt_tokens ?? 0, output: usage?.completion_tokens ?? 0},
    };
  });

const ErrorReply = z.object({
  error: z.union([
    z.string().transform(message => ({message, type: undefined})),
    z.object({message: z.string(), type: maybeText}),
  ]),
});

function turnedAway(reply: HttpReply, call: ModelCall): Interpretation {
  const {message, type} = readJson(reply, ErrorReply)?.error ?? {};
  const free = (result: Interpretation): Interpretation => ({...result, credits: 0});
  if (type === 'overloaded_error' || reply.status === 529 || reply.status === 503) {
    const overloaded = failure(
      'model-overloaded',
      saying('The model is overloaded', message),
      'Wait, then fire again.',
    );
    // The fire's own retries apply, as they do to a throttle.
    return free({...overloaded, outcome: 'rate_limited'});
  }
  if (type === 'insufficient_quota' || /credit balance/i.test(message ?? '')) {
    return free(failure('no-credit', saying('The model account is out of credit', message), 'Top up the account.'));
  }
  if (/specified (?:\w+ )?API usage limits/i.test(message ?? '')) {
    const reason = saying('The model account has reached its spending limit', message);
    return free(failure('no-credit', reason, 'Raise the limit in the provider’s console, or wait for it to renew.'));
  }
  if (reply.status === 404 && /model/i.test(message ?? '')) {
    const reason = saying(`The server has no model called ${call.model.id}`, message);
    return free(failure('needs-setup', reason, 'Correct its id on the Models page, or install it on the server.'));
  }
  return serviceFailure(SERVER, reply, message);
}

/** Turns a whole answer into items, or says in a few words what is wrong with its structure. */
export type AnswerReader = (text: string) => FoundItem[] | {problem: string};

function judged({text, stop}: Completion, call: ModelCall, read: AnswerReader): Interpretation {
  if (stop === 'refused') {
    return failure(
      'model-refused',
      saying('The model declined to answer', text),
      'Reword the prompt, or answer by hand.',
    );
  }
  if (stop === 'truncated') {
    const reason = `The answer was cut off at the limit of ${call.maxTokens} tokens, which a model’s thinking also uses.`;
    return failure('model-truncated', reason, 'Raise the token limit, or ask for a shorter answer.');
  }
  const items = read(text.trim());
  if ('problem' in items) {
    const reason = `The answer does not have the structure asked for. ${items.problem}`;
    return failure('model-invalid', reason, 'Fire again, or choose a model that supports structured output.');
  }
  if (items.length === 0) return {outcome: 'not_found', reason: `${call.model.id} had no answer.`, items};
  return {outcome: 'found', reason: `${call.model.id} answered.`, items};
}

export function interpretAnswer(reply: HttpReply, call: ModelCall, read: AnswerReader): Interpretation {
  const completion = readJson(reply, call.protocol === 'anthropic' ? AnthropicReply : OpenAiReply);
  if (!completion || !isSuccess(reply.status)) return turnedAway(reply, call);
  const {tokens} = completion;
  const cost = costOf(tokens, call.model);
  return {
    ...judged(completion, call, read),
    notes: [`${call.model.id}: ${tokens.input} tokens in, ${tokens.output} out, ${dollars(cost)}`],
    facts: {model: call.model.id, tokens, cost},
    credits: 1,
  };
}
