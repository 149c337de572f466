import {expect, test} from 'vitest';
import {VERBS} from './verbs.ts';

test('the registry holds only verbs, each described and with a name of its own', () => {
  for (const verb of VERBS) {
    expect(verb).toMatchObject({
      name: expect.stringMatching(/^[a-z_]+(\.[a-z_]+)+$/),
      description: expect.stringMatching(/\w.*\.$/),
    });
  }
  expect(new Set(VERBS.map(({name}) => name)).size).toBe(VERBS.length);
});
