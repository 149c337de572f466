import {expect, test} from 'vitest';
import {NEWS_PAGE} from '../../enrich/packs/news-page.ts';
import {BUILT_IN_PACKS} from '../../packs.ts';
import {readSlash} from './slash.ts';

test('/fire starts a lone pack’s next step, and every pack of a bundle, also of a workspace’s own', () => {
  const packs = [...BUILT_IN_PACKS, {...NEWS_PAGE, key: 'jobs-page', bundle: 'our-pages'}];
  const verbFor = bundleKey => readSlash('/fire', {sheetId: 's', recordId: 'r', filter: [], bundleKey, packs}).verb;
  expect(['news-page', 'entity-pulse', 'our-pages'].map(verbFor)).toEqual(['fire.start', 'pulse.fire', 'pulse.fire']);
});
