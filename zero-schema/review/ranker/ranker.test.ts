import * as fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {Ranker} from './ranker.ts';
import {stoppingCurve} from './stopping-curve.ts';

const ITEMS = [
  {id: 'job-1', title: 'Vacancy: finance officer', text: 'Apply with a covering letter. Salary and pension.'},
  {id: 'job-2', title: 'Vacancy: warden', text: 'Salary depends on experience. Apply by Friday.'},
  {id: 'fair', title: 'Summer fair', text: 'Cakes, music and a raffle on the green.'},
  {id: 'grant-1', title: 'Wetland grant awarded', text: 'The grant pays for the restoration of the marsh.'},
  {id: 'grant-2', title: 'New wetland grant', text: 'Restoring the marsh begins in spring.'},
];
const order = ranker => ranker.rank().map(item => item.id);
function trained() {
  const ranker = new Ranker(ITEMS);
  ranker.decide('grant-1', 'keep');
  ranker.decide('job-1', 'discard');
  return ranker;
}

describe('Ranker', () => {
  it('keeps the given order until something is decided', () => {
    const ranker = new Ranker(ITEMS);
    expect(order(ranker)).toEqual(ITEMS.map(item => item.id));
    expect(ranker.explain('fair').summary).toBe('Nothing has been decided yet.');
  });

  it('puts what resembles a keeper first, and what resembles a discard last', () => {
    expect(order(trained())).toEqual(['grant-2', 'fair', 'job-2']);
  });

  it('learns from keepers alone, and from discards alone', () => {
    const [keeps, discards] = [new Ranker(ITEMS), new Ranker(ITEMS)];
    keeps.decide('grant-1', 'keep');
    discards.decide('job-1', 'discard');
    expect(order(keeps)[0]).toBe('grant-2');
    expect(order(discards).at(-1)).toBe('job-2');
  });

  it('follows changed and withdrawn decisions', () => {
    const ranker = trained();
    ranker.rank();
    ranker.decide('grant-1', 'discard');
    ranker.decide('job-1', 'keep');
    expect(order(ranker)).toEqual(['job-2', 'fair', 'grant-2']);
    ranker.decide('grant-1', null);
    ranker.decide('job-1', null);
    expect(ranker.rank()).toEqual(ITEMS.map(({id}) => ({id, score: 0})));
  });

  it('ranks items that arrive later', () => {
    const ranker = trained();
    ranker.rank();
    ranker.add([{id: 'late', title: 'Wetland grant awarded again', text: 'The grant pays for more restoration.'}]);
    expect(order(ranker)[0]).toBe('late');
  });

  it('learns from features, and names them', () => {
    const from = (id, publisher) => ({id, title: id, features: [`publisher: ${publisher}`]});
    const ranker = new Ranker([from('aa', 'Wire'), from('bb', 'Post'), from('cc', 'Wire'), from('dd', 'Post')]);
    ranker.decide('aa', 'discard');
    ranker.decide('bb', 'keep');
    expect(order(ranker)).toEqual(['dd', 'cc']);
    expect(ranker.explain('dd').raising[0].term).toBe('publisher: Post');
  });

  it('explains in the words of the item', () => {
    const ranker = trained();
    expect(ranker.explain('grant-2').resembles).toEqual(['grant-1']);
    expect(ranker.explain('grant-2').summary).toMatch(/^Like 1 accepted item\. For: .*grant/);
    expect(ranker.explain('job-2')).toMatchObject({
      resembles: [],
      summary: expect.stringMatching(/Against: .*vacancy/),
    });
  });

  it('names an id that it was not given', () => {
    expect(() => trained().decide('stray', 'keep')).toThrow(/stray/);
  });

  it('ranks exactly the pending items, with finite scores, after any decisions', async () => {
    const steps = fc.array(fc.tuple(fc.nat(), fc.constantFrom('keep', 'discard', null)));
    const titles = fc.array(fc.string({unit: 'grapheme'}), {minLength: 1, maxLength: 20});
    const property = fc.property(titles, steps, (all, decisions) => {
      const ranker = new Ranker(all.map((title, index) => ({id: String(index), title})));
      const pending = new Set(all.map((_, index) => String(index)));
      for (const [pick, decision] of decisions) {
        const id = String(pick % all.length);
        ranker.decide(id, decision);
        pending[decision ? 'delete' : 'add'](id);
        const ranked = ranker.rank();
        expect(new Set(order(ranker))).toEqual(pending);
        expect(ranked.every(item => Number.isFinite(item.score))).toBe(true);
        expect(ranker.rank(2)).toEqual(ranked.slice(0, 2));
      }
    });
    await fc.assert(property, {seed: 4, numRuns: 40});
  });
});

describe('stoppingCurve', () => {
  const curve = text => stoppingCurve([...text].map(letter => (letter === 'k' ? 'keep' : 'discard')));

  it('gives the corners of the plot', () => {
    const {points, dryRun} = curve('k--k-');
    expect(points.map(({read, kept}) => `${read}:${kept}`)).toEqual(['0:0', '1:1', '3:1', '4:2', '5:2']);
    expect(dryRun).toBe(1);
  });

  it.each([
    ['', 'too-early'],
    ['-'.repeat(200), 'too-early'],
    ['k---'.repeat(100), 'keep-going'],
    ['k-'.repeat(15) + '-'.repeat(25), 'slowing'],
    ['k-'.repeat(15) + '-'.repeat(60), 'can-stop'],
    [`${'k-'.repeat(15) + '-'.repeat(60)}k`, 'slowing'],
  ])('advises on pattern %#', (decisions, advice) => {
    expect(curve(decisions).advice).toBe(advice);
  });
});
