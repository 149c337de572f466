// Replays a labelled set through the ranker. Usage: npm run -s bench:ranker -- FILE.csv.gz
import {readFileSync} from 'node:fs';
import {gunzipSync} from 'node:zlib';
import {parse} from 'csv-parse/sync';
import {seededRandom, shuffle} from '../zero-schema/review/ranker/random.ts';
import {Ranker, type RankerLabel} from '../zero-schema/review/ranker/ranker.ts';
import {stoppingCurve} from '../zero-schema/review/ranker/stopping-curve.ts';

type Labelled = {title: string; text: string; decision: RankerLabel};
type Figures = {wss95: number; recallAt10: number; stopRead: number; stopRecall: number};

const SEEDS = [1, 2, 3, 4, 5];

function readSet(file: string): Labelled[] {
  const bytes = readFileSync(file);
  const rows = parse<Record<string, string>>(file.endsWith('.gz') ? gunzipSync(bytes) : bytes, {
    columns: true,
    bom: true,
    skip_empty_lines: true,
  });
  const records = rows.map(({title, abstract, label}, index): Labelled => {
    if (title === undefined || abstract === undefined)
      throw new Error('The columns must be title, abstract and label.');
    if (label !== '0' && label !== '1') throw new Error(`Record ${index + 1} has the label "${label}", not 0 or 1.`);
    return {title, text: abstract, decision: label === '1' ? 'keep' : 'discard'};
  });
  if (new Set(records.map(record => record.decision)).size < 2) throw new Error('The set needs both labels, 0 and 1.');
  return records;
}

/** The decisions in the order read. The ranker learns a label only once it has offered that record. */
function* replay(set: Labelled[], seed: number): Generator<RankerLabel> {
  const records = shuffle([...set], seededRandom(seed));
  const ranker = new Ranker(records.map(({title, text}, index) => ({id: String(index), title, text})));
  let next = ['keep', 'discard'].map(known => records.findIndex(record => record.decision === known));
  for (let read = 0; next.length; ) {
    for (const index of next) {
      const {decision} = records[index] as Labelled;
      ranker.decide(String(index), decision);
      read++;
      yield decision;
    }
    // Retraining after every decision at first, then after each further 2%, keeps large sets quick.
    next = ranker.rank(Math.ceil(read / 50)).map(item => Number(item.id));
  }
}

/** The two known records count as read. */
function measure(set: Labelled[], seed: number): Figures {
  const includes = set.filter(record => record.decision === 'keep').length;
  const decisions: RankerLabel[] = [];
  const figures: Partial<Figures> = {};
  let found = 0;
  for (const decision of replay(set, seed)) {
    const read = decisions.push(decision);
    if (decision === 'keep') found++;
    const [percentRead, recall] = [(100 * read) / set.length, (100 * found) / includes];
    if (recall >= 95) figures.wss95 ??= 95 - percentRead;
    if (read >= Math.floor(set.length / 10)) figures.recallAt10 ??= recall;
    if (!figures.stopRead && (read === set.length || stoppingCurve(decisions).advice === 'can-stop')) {
      Object.assign(figures, {stopRead: percentRead, stopRecall: recall});
    }
    if (Object.keys(figures).length === 4) break;
  }
  return figures as Figures;
}

try {
  const file = process.argv[2];
  if (!file) throw new Error('Name a .csv.gz file with the columns title, abstract and label.');
  const set = readSet(file);
  const runs = SEEDS.map(seed => measure(set, seed));
  const mean = (name: keyof Figures) =>
    Number((runs.reduce((sum, run) => sum + run[name], 0) / runs.length).toFixed(1));
  console.log(`WSS@95 by seed: ${runs.map(run => run.wss95.toFixed(1)).join(', ')}`);
  console.log(`The hint to stop came at ${mean('stopRead')}% read, with ${mean('stopRecall')}% of includes found.`);
  console.log(JSON.stringify({wss95: mean('wss95'), recallAt10: mean('recallAt10')}));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
