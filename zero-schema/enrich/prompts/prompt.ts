import * as v from 'valibot';
import {Name, Text} from '../../core/verbs/args.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export const OUTPUT_TYPES = ['text', 'number', 'date', 'checkbox', 'url', 'select'] as const;
const MODEL_STEP = 'model';
export const DEFAULT_MAX_TOKENS = 1024;
export const MOST_TOKENS = 64_000;

const Label = v.pipe(Name, v.excludes('{{', 'cannot hold “{{”'));

const OutputSchema = v.pipe(
  v.object({
    /** The column that it fills. */
    name: Label,
    type: v.optional(v.picklist(OUTPUT_TYPES), 'text'),
    choices: v.optional(v.pipe(v.array(Label), v.maxLength(100)), []),
  }),
  v.check(({type, choices}) => type !== 'select' || choices.length > 0, 'a choice needs at least one option'),
);

export const OutputsSchema = v.pipe(
  v.array(OutputSchema),
  v.minLength(1, 'a prompt needs a column to fill'),
  v.maxLength(20, 'a prompt fills at most 20 columns'),
  v.check(
    outputs => new Set(outputs.map(({name}) => name.toLowerCase())).size === outputs.length,
    'two outputs have the same name',
  ),
);

export const PromptSchema = v.object({
  name: Name,
  template: v.pipe(
    Text,
    v.check(text => text.trim() !== '', 'cannot be empty'),
  ),
  outputs: OutputsSchema,
  /** Without it, the workspace's first model. */
  model: v.optional(Label),
  maxTokens: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_TOKENS)), DEFAULT_MAX_TOKENS),
});

export type Output = v.InferOutput<typeof OutputSchema>;
export type Prompt = v.InferOutput<typeof PromptSchema>;

/** A response's text for each output, by the output's name. */
export type Answers = Record<string, string>;

/** The `outputs` parameter of a model step. Undefined when it cannot be read. */
export function readOutputs(param: string): Output[] | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), OutputsSchema), param);
  return parsed.success ? parsed.output : undefined;
}

export const isPromptPack = (pack: Pack): boolean =>
  fieldOf(pack).holds === 'text' && pack.steps.length === 1 && pack.steps[0]?.connector === 'model';

export const stepIdOf = (pack: Pack): string => pack.steps[0]?.id ?? MODEL_STEP;

export function packOfPrompt(key: string, version: number, {name, template, outputs, model, maxTokens}: Prompt): Pack {
  const target = outputs[0]?.name ?? name;
  const params = {
    prompt: template,
    model: model ?? '',
    maxTokens: `${maxTokens}`,
    outputs: JSON.stringify(outputs),
    // A fire keeps its parameters, so a response can name the version that it answered.
    version: `${version}`,
  };
  return {
    key,
    name,
    noun: target,
    want: 'text',
    shape: 'single',
    bundle: null,
    target,
    identity: {others: []},
    walk: 'until-found',
    steps: [{id: MODEL_STEP, connector: 'model', params, inChain: true}],
  };
}

export function promptOfPack(pack: Pack): Prompt {
  const params = pack.steps[0]?.params ?? {};
  return {
    name: pack.name,
    template: params.prompt ?? '',
    outputs: readOutputs(params.outputs ?? '') ?? [{name: pack.target, type: 'text', choices: []}],
    model: params.model || undefined,
    maxTokens: Number(params.maxTokens) || DEFAULT_MAX_TOKENS,
  };
}

export const versionOf = (pack: Pack): number => Number(pack.steps[0]?.params.version ?? 0);
