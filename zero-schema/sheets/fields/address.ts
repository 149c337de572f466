import {foldWords} from '../../core/fold.ts';
import type {AddressPart, Field} from './field.ts';

const normalise = (value: string): string => foldWords(value).replaceAll(' ', '');

export const address: Field = {
  name: 'Address',
  noun: 'address',
  hint: 'Its postal address, whole',
  holds: 'value',
  reads: {by: 'fact', fact: 'address'},
  group: 'Facts',
  wikidata: ['P6375'],
  headers: /^(?:(?:postal|mailing|full|office) )?(?:address|adresse|anschrift|direccion|indirizzo|adres)$/,
  fits: text => !/@|:\/\//.test(text),
  normalise,
};

const partOf = (part: AddressPart, name: string, headers: RegExp): Field => ({
  name,
  noun: name.toLowerCase(),
  hint: 'From its postal address',
  holds: 'value',
  reads: {by: 'fact', fact: 'address', part},
  group: 'Address in parts',
  headers,
  normalise,
});

export const street = partOf('street', 'Street', /^(?:street address|address (?:line )?1|strasse|rue|calle)$/);
export const city = partOf('city', 'City', /^(?:town|city town|town city|ort|stadt|ville|ciudad|citta|plaats)$/);
export const region = partOf('region', 'Region', /^(?:state|province|state province|county|bundesland|provincia)$/);
export const postcode = partOf(
  'postcode',
  'Postcode',
  /^(?:zip(?: code)?|post(?:al)? code|plz|code postal|codigo postal)$/,
);
export const country = partOf('country', 'Country', /^(?:country(?: code| name)?|land|pays|pais|paese)$/);
