import type {Field} from './field.ts';

/** One number's national and international forms differ only before these. */
const OWN_DIGITS = 8;

const digitsOf = (text: string): string => text.replace(/\D/g, '');

export const phone: Field = {
  name: 'Phone',
  noun: 'phone number',
  hint: 'From the contact page or footer',
  holds: 'value',
  reads: {by: 'fact', fact: 'phone'},
  group: 'Facts',
  columnType: 'phone',
  wikidata: ['P1329'],
  headers: /^(?:(?:main|office|contact) )?(?:(?:tele)?phone|tel|tele?fono?|telefoon)(?: ?(?:number|no|nummer))?$/,
  fits: text => /^\+?[\d\s()./-]+(?:(?:x|ext\.?) ?\d+)?$/i.test(text.trim()) && digitsOf(text).length >= 6,
  normalise: value => digitsOf(value).slice(-OWN_DIGITS),
};
