import {parseWebsite} from '../../core/links/website.ts';
import type {Field, PageReading} from './field.ts';

type Role = Extract<PageReading, {by: 'page'}>['role'];

const fits = (text: string): boolean => parseWebsite(text).kind === 'address';

const pageOf = (role: Role, name: string, hint: string, words: string): Field => ({
  name,
  noun: name.toLowerCase(),
  hint,
  holds: 'link',
  reads: {by: 'page', role},
  group: 'Pages',
  headers: new RegExp(`^(?:${words}) (?:page|url|link)$`),
  fits,
});

export const contactPage = pageOf('contact', 'Contact page', 'How to reach it', 'contact(?: us)?');
export const aboutPage = pageOf('about', 'About page', 'Who it is', 'about(?: us)?');
export const teamPage = pageOf('team', 'Team page', 'Its staff or trustees', 'team|staff|people|board');
export const applyPage = pageOf('apply', 'Apply page', 'How to apply for funding', 'apply|applications?|grants?');
export const reportPage = pageOf('report', 'Report page', 'Its annual reports', '(?:annual )?reports?');

export const topicPage: Field = {
  name: 'A page about your own words',
  noun: 'such page',
  hint: 'The page of its site that is most about them',
  holds: 'link',
  reads: {by: 'page'},
  fits,
};

export const newsPage: Field = {
  name: 'News page',
  noun: 'news page',
  hint: 'Where it posts',
  holds: 'link',
  reads: {by: 'news-page'},
  group: 'Facts',
  wikidata: ['P1581', 'P1019'],
  headers: /^(?:news|blog|press|newsroom)(?: page| url| link)?$/,
  fits,
};

export const website: Field = {
  name: 'Website',
  noun: 'website',
  hint: 'Found from its name, or followed to where it has moved',
  holds: 'link',
  reads: {by: 'website'},
  group: 'Pages',
  isWebsite: true,
  wikidata: ['P856'],
  fits,
};
