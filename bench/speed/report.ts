import {figure} from '../../zero-schema/core/words.ts';

export type Measurement = {
  name: string;
  unit: 'ms' | 'MB' | 'a second' | 'clients' | 'keys';
  samples: readonly number[];
  /** What it is held against. No samples means that this could not be measured here. */
  base?: {name: string; samples: readonly number[]};
  by?: 'median' | 'p95';
  /** Bounds on Winnow's figure over the base's. */
  target?: {atMost: number} | {below: number} | {atLeast: number};
  /** It is expected to grow with the sheet, and so is held to the limit on growth. */
  grows?: boolean;
};

type Line = Measurement & {size: number};

const MOST_GROWTH_OF_TENFOLD = 12;

function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
}

const statistic = (samples: readonly number[], by: Measurement['by']): number =>
  quantile(samples, by === 'p95' ? 0.95 : 0.5);
const shown = (value: number): string => figure(value < 100 ? Number(value.toFixed(1)) : Math.round(value));
const spread = (samples: readonly number[], unit: string): string =>
  `${shown(quantile(samples, 0.5))}${samples.length > 1 ? ` (${shown(quantile(samples, 0.95))})` : ''} ${unit}`;

export type TargetCheck = {ratio?: number; bound: string; outcome: 'holds' | 'MISSED' | 'not compared' | ''};

export function judge({samples, base, by, target}: Measurement): TargetCheck {
  if (!target) return {bound: '', outcome: ''};
  const [[kind = '', limit = 0] = []] = Object.entries(target);
  const bound = `${by === 'p95' ? 'p95 ' : ''}${{atMost: '≤', below: '<', atLeast: '≥'}[kind]} ${limit}`;
  if (!base?.samples.length) return {bound, outcome: 'not compared'};
  const ratio = statistic(samples, by) / statistic(base.samples, by);
  const holds = kind === 'atMost' ? ratio <= limit : kind === 'below' ? ratio < limit : ratio >= limit;
  return {ratio, bound, outcome: holds ? 'holds' : 'MISSED'};
}

/** Prints each finding as it comes, as a row of a Markdown table, and remembers the misses. */
export class Report {
  readonly #lines: Line[] = [];
  readonly #failures: string[] = [];
  readonly #print: (line: string) => void;

  constructor(print: (line: string) => void) {
    this.#print = print;
    print('| Records | Measure | Winnow: median (p95) | Against | Ratio | Target | |\n|---|---|---|---|---|---|---|');
  }

  add(size: number, finding: Measurement): void {
    const {name, unit, samples, base} = finding;
    const {ratio, bound, outcome} = judge(finding);
    const against = base ? `${base.name}: ${base.samples.length ? spread(base.samples, unit) : 'not measured'}` : '';
    this.#lines.push({...finding, size});
    this.#print(
      `| ${[figure(size), name, spread(samples, unit), against, ratio?.toFixed(2), bound, outcome].join(' | ')} |`,
    );
  }

  /** A measure that could not be taken is a miss. */
  addFailure(size: number, name: string, problem: string): void {
    this.#failures.push(`${name} failed at ${figure(size)}`);
    this.#print(`| ${figure(size)} | ${name} failed: ${problem.replace(/\s+/g, ' ')} | | | | | MISSED |`);
  }

  find(size: number, name: string): Measurement | undefined {
    return this.#lines.find(line => line.size === size && line.name === name);
  }

  /** Holds whatever grows to the same measure at a tenth of the size. */
  addGrowth(): void {
    for (const {size, name, unit, samples} of this.#lines.filter(line => line.grows)) {
      const smaller = this.find(size / 10, name);
      if (!smaller) continue;
      const base = {name: `at ${figure(size / 10)}`, samples: smaller.samples};
      this.add(size, {name: `Growth: ${name}`, unit, samples, base, target: {atMost: MOST_GROWTH_OF_TENFOLD}});
    }
  }

  get misses(): string[] {
    return this.#lines
      .filter(line => judge(line).outcome === 'MISSED')
      .map(line => `${line.name} at ${figure(line.size)}`)
      .concat(this.#failures);
  }
}
