import {figure} from '../../zero-schema/core/words.ts';

/** What a figure is held against. No samples means that this was not measured here. */
export type Base = {name: string; samples: readonly number[]};

export type Measurement = {
  name: string;
  unit: 'ms' | 'MB' | 'a second' | 'clients' | 'keys';
  samples: readonly number[];
  base?: Base;
  by?: 'median' | 'p95';
  /** Bounds on Winnow's figure over the base's. */
  target?: {atMost: number} | {below: number} | {atLeast: number};
};

export type Line = {size: number; name: string; cells: string[]; measurement?: Measurement};

const HEADINGS = ['Measure', 'Samples', 'Winnow', 'Against', 'Ratio', 'Target', 'Outcome'];

function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
}

export const median = (samples: readonly number[]): number => quantile(samples, 0.5);
const statistic = (samples: readonly number[], by: Measurement['by']): number =>
  quantile(samples, by === 'p95' ? 0.95 : 0.5);
const shown = (value: number): string => figure(value < 100 ? Number(value.toFixed(1)) : Math.round(value));
export const spread = (samples: readonly number[], unit: string): string =>
  samples.length === 0
    ? 'not measured'
    : `${shown(median(samples))}${samples.length > 1 ? ` (${shown(quantile(samples, 0.95))})` : ''} ${unit}`;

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

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** Prints each line as it comes, and keeps them all. A line that is taken again replaces the earlier one. */
export class Report {
  readonly lines: Line[];
  readonly #print: (line: string) => void;

  constructor(print: (line: string) => void, earlier: readonly Line[] = []) {
    this.lines = [...earlier];
    this.#print = print;
  }

  add(size: number, measurement: Measurement): void {
    const {name, unit, samples, base} = measurement;
    const {ratio, bound, outcome} = judge(measurement);
    const against = base ? `${base.name}: ${spread(base.samples, unit)}` : '';
    this.#keep({
      size,
      name,
      measurement,
      cells: [figure(samples.length), spread(samples, unit), against, ratio?.toFixed(2) ?? '', bound, outcome],
    });
  }

  /** A measure that could not be taken is a miss. */
  addFailure(size: number, name: string, problem: string): void {
    this.#keep({size, name: `${name} failed`, cells: ['', problem.replace(/[\s|]+/g, ' '), '', '', '', 'MISSED']});
  }

  forgetFailure(size: number, name: string): void {
    const at = this.lines.findIndex(line => line.size === size && line.name === `${name} failed`);
    if (at >= 0) this.lines.splice(at, 1);
  }

  /** Winnow's own samples of an earlier line, as a base. There are none if it was not run. */
  ours(size: number, name: string): Base {
    return {name: `at ${figure(size)}`, samples: this.#find(size, name)?.samples ?? []};
  }

  /** What an earlier line was held against. */
  baseOf(size: number, name: string): readonly number[] {
    return this.#find(size, name)?.base?.samples ?? [];
  }

  get misses(): string[] {
    return this.lines
      .filter(({cells}) => cells.at(-1) === 'MISSED')
      .map(({name, size}) => `${name} at ${figure(size)}`);
  }

  /** In Markdown, one for each size. */
  get tables(): string {
    const tables = [
      ...Map.groupBy(
        this.lines.toSorted((a, b) => a.size - b.size),
        ({size}) => size,
      ),
    ].map(([size, lines]) => {
      const rows = [HEADINGS, HEADINGS.map(() => '---'), ...lines.map(({name, cells}) => [name, ...cells])];
      return `### ${figure(size)} records\n\n${rows.map(tableRow).join('\n')}\n`;
    });
    return tables.join('\n');
  }

  #find(size: number, name: string): Measurement | undefined {
    return this.lines.find(line => line.size === size && line.name === name)?.measurement;
  }

  #keep(line: Line): void {
    const at = this.lines.findIndex(({size, name}) => size === line.size && name === line.name);
    this.lines[at < 0 ? this.lines.length : at] = line;
    this.#print(tableRow([figure(line.size), line.name, ...line.cells]));
  }
}
