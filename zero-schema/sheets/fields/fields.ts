import {address, city, country, postcode, region, street} from './address.ts';
import {description} from './description.ts';
import {email} from './email.ts';
import type {Field} from './field.ts';
import {founded} from './founded.ts';
import {articles, links, text} from './gatherings.ts';
import {leader} from './leader.ts';
import {aboutPage, applyPage, contactPage, newsPage, reportPage, teamPage, topicPage, website} from './pages.ts';
import {people} from './people.ts';
import {phone} from './phone.ts';
import {PROFILES} from './profiles.ts';
import {question} from './question.ts';
import {registerColumn, registerMatch, registerWebsite} from './register.ts';
import {registrationNumber} from './registration-number.ts';

/** In the order in which they are offered. */
export const FIELDS = {
  description,
  email,
  phone,
  address,
  'news-page': newsPage,
  'registration-number': registrationNumber,
  founded,
  leader,
  people,
  street,
  city,
  region,
  postcode,
  country,
  website,
  'contact-page': contactPage,
  'about-page': aboutPage,
  'team-page': teamPage,
  'apply-page': applyPage,
  'report-page': reportPage,
  'topic-page': topicPage,
  ...PROFILES,
  question,
  'register-match': registerMatch,
  'register-column': registerColumn,
  'register-website': registerWebsite,
  articles,
  links,
  text,
} satisfies Record<string, Field>;

export type FieldKey = keyof typeof FIELDS;
export const FIELD_KEYS = Object.keys(FIELDS) as FieldKey[];

/** The field of a pack, or of a fire's input. */
export const fieldOf = ({want}: {want: FieldKey}): Field => FIELDS[want];
