import {shuffle} from './random.ts';
import {addTo, dot, type Vector} from './vectors.ts';

export type Example = {
  vector: Vector;
  sign: 1 | -1;
  /** What a mistake on this example costs. */
  cost: number;
  /** Its weight in the solution. It is kept between trainings, so each starts where the last ended. */
  alpha: number;
};

const TOLERANCE = 0.02;
const MAX_PASSES = 30;
/** Term 0 belongs to no word, and its weight is the bias. */
const BIAS = 0;

export const margin = (vector: Vector, weights: Float64Array): number =>
  dot(vector, weights) + (weights[BIAS] as number);

/** Fits a linear SVM with squared hinge loss by dual coordinate descent, writing the result into `weights`. */
export function fitSvm(examples: Example[], weights: Float64Array, random: () => number): void {
  const move = ({vector, sign}: Example, step: number) => {
    addTo(weights, vector, sign * step);
    (weights[BIAS] as number) += sign * step;
  };
  weights.fill(0);
  for (const example of examples) if (example.alpha) move(example, example.alpha);

  for (let pass = 0, worst = Infinity; pass < MAX_PASSES && worst > TOLERANCE; pass++) {
    worst = 0;
    for (const example of shuffle(examples, random)) {
      const slack = 1 / (2 * example.cost);
      const gradient = example.sign * margin(example.vector, weights) - 1 + slack * example.alpha;
      // A unit vector and the bias together have a squared length of 2.
      const step = Math.max(-example.alpha, -gradient / (2 + slack));
      if (!step) continue;
      worst = Math.max(worst, Math.abs(gradient));
      example.alpha += step;
      move(example, step);
    }
  }
}
