import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Page} from '../../pages/load-page.ts';

/** Whose facts are wanted. The country is a code or a name. */
export type Subject = {name: string; country?: string};

export type Fact = {
  value: string;
  /** One unbroken stretch of the page's text, or of its markup. */
  quote: string;
  /** 70 is right nine times in ten, and 80 nineteen in twenty. */
  confidence: number;
  reasons: string[];
  details?: JsonObject;
};

/** Reads one kind of fact from a page, best first. */
export type FactReader = (page: Page, subject: Subject) => Fact[];

/** Points for or against, with the words for a receipt. False stands for a sign that is absent. */
export type Sign = [points: number, reason: string] | false;

/** What one page says is never certain. */
const SUREST = 96;

export function weighed(base: number, ...signs: Sign[]): Pick<Fact, 'confidence' | 'reasons'> {
  const present = signs.filter(sign => sign !== false);
  return {
    confidence: Math.min(SUREST, Math.round(present.reduce((sum, [points]) => sum + points, base))),
    reasons: present.map(([, reason]) => reason),
  };
}

export const doubted = <Each extends Fact>(fact: Each, confidence: number, reason: string): Each =>
  confidence < fact.confidence ? {...fact, confidence, reasons: [...fact.reasons, reason]} : fact;

export const bestFirst = <Each extends Fact>(facts: Each[]): Each[] =>
  facts.toSorted((a, b) => b.confidence - a.confidence);

/** The best mention of each value, best first. A value that is given more than once gains a little. */
export function distinct<Each extends Fact>(facts: Each[], keyOf: (fact: Each) => string): Each[] {
  const merged = [...Map.groupBy(facts, keyOf).values()].flatMap(mentions => {
    const [best] = bestFirst(mentions);
    if (!best || mentions.length === 1) return best ?? [];
    return {...best, confidence: Math.min(SUREST, best.confidence + 3), reasons: [...best.reasons, 'given again']};
  });
  return bestFirst(merged);
}

/** For a fact with one answer: the best is less sure the more rivals come close to it, and the rest stay below it. */
export function amongRivals<Each extends Fact>(facts: Each[], noun: string, cost: number): Each[] {
  const [best, ...rest] = facts;
  if (!best) return [];
  const rivals = rest.filter(({confidence}) => confidence >= best.confidence - 4).length;
  const loss = rivals ? Math.min(2 * cost, cost + 2 * (rivals - 1)) : 0;
  const first = doubted(best, best.confidence - loss, `first of ${rivals + 1} ${noun}`);
  return [first, ...rest.map(fact => doubted(fact, Math.min(69, first.confidence - 5), 'not the page’s first choice'))];
}
