import {addressPart, readAddresses} from './address.ts';
import {readDescriptions} from './description.ts';
import {readEmails} from './email.ts';
import type {FactReader} from './fact.ts';
import {readFounded} from './founded.ts';
import {readLeaders, readPeople} from './people.ts';
import {readPhones} from './phone.ts';
import {readRegistrations} from './registration.ts';

export const FACT_READERS = {
  description: readDescriptions,
  email: readEmails,
  phone: readPhones,
  address: readAddresses,
  street: addressPart('street'),
  city: addressPart('city'),
  region: addressPart('region'),
  postcode: addressPart('postcode'),
  country: addressPart('country'),
  'registration-number': readRegistrations,
  founded: readFounded,
  leader: readLeaders,
  people: readPeople,
} satisfies Record<string, FactReader>;
