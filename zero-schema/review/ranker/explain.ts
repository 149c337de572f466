import {forEachTerm, type RankedText} from './terms.ts';
import {addTo, dot, type Vector, type Vocabulary} from './vectors.ts';

type WeightedTerm = {term: string; weight: number};
export type Explanation = {
  /** The terms that raise and lower the score most, strongest first. */
  raising: WeightedTerm[];
  lowering: WeightedTerm[];
  /** The accepted items that it resembles, closest first. */
  resembles: string[];
  /** One line to show beside the item. */
  summary: string;
};

type Subject = {item: RankedText & {id: string}; vector: Vector; decision: 'keep' | 'discard' | null};

const TERMS_SHOWN = 4;
/** The cosine from which two items read as being about the same thing. */
const RESEMBLANCE = 0.12;
/** Words that carry weight but would tell a reader nothing. */
const FILLER = new Set(
  `the an and or of to in on at by for with from as is are was were be been it its this that these we our they their has
  have had will not but der die das und von zu den im mit le la les de des du et un une en el los las del que il di het
  een van`.split(/\s+/),
);

export function explain(subject: Subject, decided: Subject[], weights: Float64Array, words: Vocabulary): Explanation {
  const own = new Float64Array(words.size);
  addTo(own, subject.vector, 1);

  const terms = new Map<number, WeightedTerm>();
  forEachTerm(subject.item, (slot, word, before) => {
    if (FILLER.has(word) || FILLER.has(before ?? '')) return;
    const term = words.termAt(slot);
    const weight = (own[term] ?? 0) * (weights[term] ?? 0);
    if (!terms.has(term)) terms.set(term, {term: before ? `${before} ${word}` : word, weight});
  });
  const weighted = [...terms.values()];
  const raising = strongest(weighted.filter(each => each.weight > 0));
  const lowering = strongest(weighted.filter(each => each.weight < 0));
  const resembles = decided
    .filter(other => other.decision === 'keep')
    .map(other => ({id: other.item.id, cosine: dot(other.vector, own)}))
    .filter(other => other.cosine >= RESEMBLANCE)
    .sort((a, b) => b.cosine - a.cosine)
    .map(other => other.id);

  const list = (some: WeightedTerm[]) => some.map(each => each.term).join(', ');
  const sentences = [
    resembles.length && `Like ${resembles.length} accepted ${resembles.length === 1 ? 'item' : 'items'}.`,
    raising.length && `For: ${list(raising)}.`,
    lowering.length && `Against: ${list(lowering)}.`,
  ];
  const nothing = decided.length ? 'Unlike anything decided so far.' : 'Nothing has been decided yet.';
  return {raising, lowering, resembles, summary: sentences.filter(Boolean).join(' ') || nothing};
}

/** Leaves out a word that is already shown in a pair, and the reverse. */
function strongest(terms: WeightedTerm[]): WeightedTerm[] {
  const shown: WeightedTerm[] = [];
  const overlap = (a: string, b: string) => ` ${a} `.includes(` ${b} `) || ` ${b} `.includes(` ${a} `);
  for (const each of terms.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))) {
    if (shown.length < TERMS_SHOWN && !shown.some(other => overlap(other.term, each.term))) shown.push(each);
  }
  return shown;
}
