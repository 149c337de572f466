import {z} from 'zod';
import {PROTOCOLS, type PricedModel} from '../../../zero-schema/enrich/prompts/models.ts';
import {DEFAULT_MAX_TOKENS, MOST_TOKENS, type Output, readOutputs} from '../../../zero-schema/enrich/prompts/prompt.ts';
import type {ConnectorInput, HttpReply, Interpretation} from '../../connector.ts';
import {oneRequest} from '../shared/define.ts';
import {choiceParam, textParam, Unsendable} from '../shared/params.ts';
import {parseJson} from '../shared/reply.ts';
import {shorten} from '../shared/text.ts';
import {interpretAnswer} from './interpret.ts';
import {answersSchema, askedSchema, describeOutputs, needsStructure} from './outputs.ts';
import {type ModelCall, modelRequest} from './request.ts';
import {jsonSchemaOf, readStructure} from './structure.ts';

const Offered = z.array(z.object({id: z.string(), inputPrice: z.number(), outputPrice: z.number()}));

export function chooseModel(offered: readonly PricedModel[], id: string | undefined): PricedModel {
  const model = id ? offered.find(each => each.id === id) : offered[0];
  if (model) return model;
  const reason = id
    ? `The Models page lists no model called ${id}.`
    : 'No model is set up. Add one on the Models page.';
  throw new Unsendable(reason, 'needs-setup');
}

function outputsParam(input: ConnectorInput): Output[] {
  const outputs = input.params.outputs ? readOutputs(input.params.outputs) : [];
  if (!outputs) throw new Unsendable('The outputs of this prompt cannot be read. Save it again from Compose.');
  return outputs;
}

/** `protocol` and `models` come from the workspace's settings, and the other parameters from the pack. */
function callOf(input: ConnectorInput): ModelCall {
  const content = input.params.prompt ?? '';
  if (!content.trim()) throw new Unsendable('The prompt is empty.');
  const maxTokens = Number(textParam(input, 'maxTokens') ?? DEFAULT_MAX_TOKENS);
  if (!Number.isInteger(maxTokens) || maxTokens < 1 || maxTokens > MOST_TOKENS) {
    throw new Unsendable(`The token limit must be a whole number from 1 to ${MOST_TOKENS}.`);
  }
  const outputs = outputsParam(input);
  const protocol = choiceParam(input, 'protocol', PROTOCOLS) ?? 'anthropic';
  return {
    protocol,
    model: chooseModel(parseJson(input.params.models ?? '', Offered) ?? [], textParam(input, 'model')),
    messages: [{role: 'user', content}],
    maxTokens,
    ...(needsStructure(outputs) && {
      system: describeOutputs(outputs),
      schema: jsonSchemaOf(askedSchema(outputs, protocol)),
    }),
  };
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const call = callOf(input);
  const outputs = outputsParam(input);
  return interpretAnswer(reply, call, text => {
    const read = call.schema
      ? readStructure(text, answersSchema(outputs, call.protocol))
      : {value: {[outputs[0]?.name ?? 'Answer']: text}};
    if ('problem' in read) return read;
    const given = Object.entries(read.value).filter(([, value]) => value);
    if (given.length === 0) return [];
    const excerpt = given.map(([name, value]) => (outputs.length > 1 ? `${name}: ${value}` : value)).join('\n');
    const details = {answers: read.value, outputs, model: call.model.id};
    return [{url: '', title: shorten(excerpt, 120), excerpt, confidence: 0, details}];
  });
}

export const modelConnector = oneRequest(input => modelRequest(callOf(input), input), interpret);
