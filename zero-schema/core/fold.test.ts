import {expect, test} from 'vitest';
import {fold, foldWords} from './fold.ts';

test.each([
  ['Straße  Ørsted’s Łódź', "strasse  orsted's lodz"],
  ['İSTANBUL ﬁlm\u00adklub', 'istanbul filmklub'],
  ['مَدْرَسَة', 'مدرسة'],
  ['שָׁלוֹם', 'שלום'],
])('%s folds to %s', (text, plain) => expect(fold(text)).toBe(plain));

test('marks that make another word stay, inside their word', () => {
  expect(fold('काम')).not.toBe(fold('कम'));
  expect(fold('ガス')).not.toBe(fold('カス'));
  expect(foldWords('❤️ Actualités / समाचार!')).toBe('actualites समाचार');
});
