import {describe, expect, it} from 'vitest';
import {sampleTruth} from '../../../connectors/sample/ground-truth.ts';
import {fireBundle, readCategory, setBrief} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {
  accept,
  addLink,
  discard,
  finalize,
  keepContext,
  refreshSummary,
} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {startApp} from '../../testing/app.ts';
import {MEDIA, OFFICIAL, SOCIAL, storiesSample} from './testing/pulse.ts';

const app = await startApp();
const sample = await storiesSample(app);
const {owner, idOf, pulse, current} = sample;

const truthOf = (name: string) => sampleTruth().filter(row => row.name === name)[0];
const everyItem = (recordId: string) => app.db.run(zql.items.where('recordId', recordId));

describe('Entity Pulse on the sample', {timeout: 120_000}, () => {
  it.each(['Copper Wren', 'Slate Otter', 'Amber Furlong', 'Winter Linnet', 'Averlock Foundation'])(
    'gives %s articles only, folds copies and ranks namesakes last',
    async name => {
      const {stories, prolific} = truthOf(name);
      const {items} = await pulse(idOf(name));
      const all = await everyItem(idOf(name));
      const planted = (kind: string) => stories.filter(story => story.kind === kind);
      const itemAt = (url?: string) => all.find(item => item.url === url && item.packKey === MEDIA);

      expect(planted('navigation').length).toBeGreaterThan(0);
      expect(all.filter(item => planted('navigation').some(({url}) => url === item.url))).toEqual([]);

      expect(planted('copy')).toHaveLength(2);
      for (const copy of planted('copy')) {
        const leads = [itemAt(copy.url), itemAt(copy.copyOf)].map(item => item?.copyOf ?? item?.id);
        expect(leads[0]).toBeDefined();
        expect(leads[0]).toBe(leads[1]);
      }
      expect(all.filter(item => item.packKey === MEDIA && item.copyOf)).toHaveLength(2);

      const isNamesake = (url: string) => planted('namesake').some(story => story.url === url);
      const wrong = items.filter(({url}) => isNamesake(url)).map(item => item.confidence);
      const right = items.filter(({url}) => !isNamesake(url)).map(item => item.confidence);
      expect(wrong).toHaveLength(prolific ? 0 : 3);
      expect(Math.max(0, ...wrong)).toBeLessThan(Math.min(...right));
      const news = items.filter(item => planted('news').some(({url}) => url === item.url));
      expect(Math.min(...news.map(item => item.confidence))).toBeGreaterThan(50);
      expect(items.length).toBeGreaterThanOrEqual(prolific ? 240 : 8);
    },
  );

  it('sorts what it finds into categories and content types', async () => {
    const {stories, posts, mentions} = truthOf('Copper Wren');
    const recordId = idOf('Copper Wren');
    await pulse(recordId);
    const types = async (packKey: string) =>
      new Map((await current(recordId, packKey)).items.map(item => [item.url, item.contentType]));
    const [official, media, social] = [await types(OFFICIAL), await types(MEDIA), await types(SOCIAL)];
    const urlOf = (kind: string) => stories.find(story => story.kind === kind)?.url ?? '';

    for (const post of posts) expect(official.get(post.url)).toBe('official_blog_entry');
    expect(official.get(urlOf('press-release'))).toBe('official_press_release');
    expect(media.has(urlOf('press-release'))).toBe(false);
    expect(posts.some(post => media.has(post.url))).toBe(false);
    expect(['news', 'analysis', 'round-up'].map(kind => media.get(urlOf(kind)))).toEqual([
      'news_coverage',
      'deep_analysis',
      'thematic_inclusion',
    ]);
    expect(mentions.map(({url}) => social.get(url))).toEqual(['mastodon', 'bluesky', 'x', 'linkedin']);
  });

  it('reads the accepted news page and accounts', async () => {
    const {newsPage, profiles, posts} = truthOf('Sarnholt Institute');
    const recordId = idOf('Sarnholt');
    await owner.call(addLink, {recordId, packKey: 'news-page', url: newsPage ?? ''});
    await owner.call(addLink, {recordId, packKey: 'bluesky', url: profiles.bluesky ?? ''});
    const {items} = await pulse(recordId, {packKey: OFFICIAL});
    const steps = (await app.db.run(zql.fires.where('recordId', recordId))).filter(fire => fire.status === 'found');
    expect(steps.map(fire => fire.stepId)).toEqual(expect.arrayContaining(['news-page', 'bluesky']));
    expect(items.map(item => item.url)).toEqual(expect.arrayContaining(posts.map(post => post.url)));
    expect(items.filter(item => item.contentType === 'official_social_post_item')).toHaveLength(2);
  });

  it('scores against the brief of the fire, the sheet or the bundle, in that order', async () => {
    const recordId = idOf('Brackwater');
    const briefOf = async (brief?: string) => {
      const run = await pulse(recordId, {packKey: MEDIA, brief});
      return {brief: summaryOf(run.summaries, 'raw')?.brief, items: run.items};
    };
    await owner.call(setBrief, {text: 'Homework'});
    expect((await briefOf()).brief).toBe('Homework');
    await owner.call(setBrief, {sheetId: sample.sheetId, text: ''});
    expect(new Set((await briefOf()).items.map(item => item.relevance))).toEqual(new Set([null]));
    const {brief, items} = await briefOf('Night shelters');
    expect(brief).toBe('Night shelters');
    expect(items[0]).toMatchObject({relevance: 95, title: expect.stringContaining('night shelter')});
    expect(items.at(-1)?.relevance).toBe(0);
    await owner.call(setBrief, {sheetId: sample.sheetId, text: null});
    expect((await briefOf()).brief).toBe('Homework');
  });

  it('reports three layers, and refreshes only the curated summary', async () => {
    const recordId = idOf('Marrowgate');
    const {id: runId, items} = await pulse(recordId, {packKey: MEDIA});
    const read = () => sample.viewer.call(readCategory, {recordId, packKey: MEDIA});
    const raw = (await read()).current?.raw_output;
    await expect(owner.call(refreshSummary, {runId})).rejects.toThrow('Nothing has been kept');
    await owner.call(accept, {itemId: items[0].id});
    await owner.call(keepContext, {itemId: items[1].id});
    await owner.call(discard, {itemId: items[2].id, reason: 'Off topic'});
    await owner.call(refreshSummary, {runId});
    await owner.call(finalize, {runId});
    await pulse(recordId, {packKey: MEDIA});

    const {current: now, history} = await read();
    expect(history).toMatchObject([{run_id: runId, finalized_by: owner.userId, raw_output: raw}]);
    expect(raw?.meta.model_id).toBe('extractive');
    expect(history[0].finalized_output?.summary).toMatch(/^2 items/);
    expect(history[0].finalized_output?.items.slice(0, 4)).toMatchObject([
      {triage_state: 'accepted_canonical', triaged_by: owner.userId},
      {triage_state: 'accepted_context', context_bucket: items[1].contentType},
      {triage_state: 'discarded', discard_reason: 'Off topic'},
      {triage_state: 'pending'},
    ]);
    expect(now?.finalized_output).toBeUndefined();
    expect(now?.raw_output.items.filter(item => item.previous_decision)).toHaveLength(3);
  });

  it('asks for a broken website to be mended first', async () => {
    await expect(owner.call(fireBundle, {recordId: idOf('Oxbury')})).rejects.toThrow('Mend the website first');
  });
});
