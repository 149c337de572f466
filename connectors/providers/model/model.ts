import {z} from 'zod';
import {PROTOCOLS, type PricedModel} from '../../../zero-schema/enrich/prompts/models.ts';
import {DEFAULT_MAX_TOKENS, MOST_TOKENS, type Output, readOutputs} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Connector, ConnectorInput, Conversation, HttpReply, Interpretation} from '../../connector.ts';
import {answerTypeOf} from '../../extractors/questions/answers.ts';
import {oneRequest} from '../shared/define.ts';
import {failure} from '../shared/failure.ts';
import {nothing, noting} from '../shared/hits.ts';
import {choiceParam, textParam, Unsendable} from '../shared/params.ts';
import {parseJson} from '../shared/reply.ts';
import {shorten} from '../shared/text.ts';
import {readDocuments, readMainPages} from '../site/documents.ts';
import {beginVisit} from '../site/site.ts';
import type {SiteVisit} from '../site/visit.ts';
import {interpretQuestion, questionCall} from './ask-question.ts';
import {interpretAnswer} from './interpret.ts';
import {answersSchema, askedSchema, describeOutputs, needsStructure} from './outputs.ts';
import {type ModelCall, modelRequest} from './request.ts';
import {siteText} from './site-text.ts';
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

const prompted = oneRequest(input => modelRequest(callOf(input), input), interpret);

/** In a question's pack, the prompt is the question. */
function* answerQuestion(visit: SiteVisit, input: ConnectorInput): Conversation {
  const {name, now, params} = input;
  const question = params.prompt ?? '';
  const asked = {
    name,
    now,
    question,
    type: answerTypeOf(params.answer),
    documents: yield* readDocuments(visit, question),
  };
  const call = questionCall(callOf(input), asked);
  if (!call)
    return {...nothing('No passage of the site bears on the question, so the model was not asked.'), credits: 0};
  return yield* oneRequest(
    () => modelRequest(call, input),
    reply => interpretQuestion(reply, call, asked),
  ).converse(input);
}

function* promptWithSite(visit: SiteVisit, input: ConnectorInput, stretches: string[]): Conversation {
  const prompt = stretches.join(siteText(yield* readMainPages(visit)));
  return yield* prompted.converse({...input, params: {...input.params, prompt}});
}

/** `aroundSiteText` is the prompt in the stretches between its {{site text}} tokens. */
function* converse(input: ConnectorInput): Conversation {
  const stretches = parseJson(input.params.aroundSiteText ?? '', z.array(z.string()));
  if (!stretches && fieldOf(input).reads.by !== 'question') return yield* prompted.converse(input);
  try {
    // A prompt that cannot be sent is no reason to visit a site.
    callOf(input);
  } catch (error) {
    if (!(error instanceof Unsendable)) throw error;
    return {...failure(error.failureCause, error.message), credits: 0};
  }
  const visit = yield* beginVisit(input);
  if ('outcome' in visit) return {...visit, credits: 0};
  return noting(
    yield* stretches ? promptWithSite(visit, input, stretches) : answerQuestion(visit, input),
    ...visit.notes,
  );
}

export const modelConnector: Connector = {converse, interpret: prompted.interpret};
