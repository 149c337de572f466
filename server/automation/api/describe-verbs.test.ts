import {expect, test} from 'vitest';
import {verbReference} from './describe-verbs.ts';

// After changing a verb, `npm run docs` writes the page again.
test('the verb reference is what the registry generates', () =>
  expect(verbReference()).toMatchFileSnapshot('../../../docs/verbs.md'));
