import * as v from 'valibot';
import {Name} from '../../core/verbs/args.ts';

export const PROTOCOLS = ['anthropic', 'openai'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const Price = v.pipe(v.number('must be a number'), v.minValue(0, 'cannot be negative'), v.maxValue(100_000));

/** Prices are in US dollars for a million tokens. */
export const PricedModelSchema = v.object({
  id: Name,
  inputPrice: v.optional(Price, 0),
  outputPrice: v.optional(Price, 0),
});
export type PricedModel = v.InferOutput<typeof PricedModelSchema>;

export type Tokens = {input: number; output: number};

/** What one request used. It is also the facts of its receipt. */
export type Usage = {model: string; tokens: Tokens; cost: number};

export const costOf = ({input, output}: Tokens, model: PricedModel): number =>
  (input * model.inputPrice + output * model.outputPrice) / 1_000_000;

/** About four characters make a token of English. The service's own count goes in the receipt. */
export const estimateTokens = (text: string): number => Math.ceil(text.length / 4);

const DOLLARS = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
});

export const dollars = (amount: number): string => DOLLARS.format(amount);
