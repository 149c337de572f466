/** Invented replies in the documented shapes of the two protocols. */
export const USAGE = {input: 1200, output: 300};

export type Trouble = 'throttled' | 'overloaded' | 'refused' | 'truncated' | 'bad-key' | 'no-credit' | 'no-model';

const anthropicError = (status: number, type: string, message: string) => ({
  status,
  body: {type: 'error', error: {type, message}},
});
const openAiError = (status: number, type: string, message: string) => ({status, body: {error: {type, message}}});

const anthropicMessage = (text: string, stop = 'end_turn') => ({
  status: 200,
  body: {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    content: [{type: 'text', text}],
    stop_reason: stop,
    usage: {input_tokens: USAGE.input, output_tokens: USAGE.output},
  },
});

const openAiCompletion = (content: string | null, stop = 'stop', refusal: string | null = null) => ({
  status: 200,
  body: {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    choices: [{index: 0, message: {role: 'assistant', content, refusal}, finish_reason: stop}],
    usage: {prompt_tokens: USAGE.input, completion_tokens: USAGE.output},
  },
});

export const REPLIES = {
  anthropic: {
    says: anthropicMessage,
    throttled: anthropicError(429, 'rate_limit_error', 'Too many requests this minute.'),
    overloaded: anthropicError(529, 'overloaded_error', 'Overloaded'),
    refused: anthropicMessage('I cannot help with that.', 'refusal'),
    truncated: anthropicMessage('The answer begins', 'max_tokens'),
    'bad-key': anthropicError(401, 'authentication_error', 'invalid x-api-key'),
    'no-credit': anthropicError(400, 'invalid_request_error', 'Your credit balance is too low.'),
    'no-model': anthropicError(404, 'not_found_error', 'model: unknown'),
  },
  openai: {
    says: openAiCompletion,
    throttled: openAiError(429, 'requests', 'Rate limit reached.'),
    overloaded: {status: 503, body: {error: 'server busy, please try again'}},
    refused: openAiCompletion(null, 'stop', 'I cannot help with that.'),
    truncated: openAiCompletion('The answer begins', 'length'),
    'bad-key': openAiError(401, 'invalid_request_error', 'Incorrect API key provided.'),
    'no-credit': openAiError(429, 'insufficient_quota', 'You exceeded your current quota.'),
    'no-model': openAiError(404, 'api_error', 'model "unknown" not found, try pulling it first'),
  },
};
