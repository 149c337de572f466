import type {Organisation, Post} from '../organisations.ts';
import {tokensOf, underNews} from '../posts.ts';
import {fill, longDate, slug} from '../text.ts';

const CLOSES_IN_DAYS = 45;

/** By host, the headline and the first paragraph of each story that the month brings. */
const STORIES: Record<string, [title: string, lead: string][]> = {
  'averlock.example': [
    ['Spring round opens for wetland projects', 'Applications are now open. The deadline is {closes}.'],
    ['Three rivers, ten years on', 'We went back to the first places that {name} funded, to see what had lasted.'],
  ],
  'brackwaterhousing.example': [
    ['New chief executive named', 'The trustees of {name} have chosen who will lead it, after an open search.'],
  ],
  'marrowgate.example': [
    ['Twelve projects share the winter fund', 'Clinics and kitchens across {city} will stay open later this winter.'],
    ['Annual review shows shorter waits', 'Our review of the year finds that waits fell in nine of twelve districts.'],
  ],
  'vantorre.example': [
    [
      'Call for proposals: neighbourhood kitchens',
      'Groups in {city} can apply by {closes} for up to two years of support.',
    ],
  ],
  'stiftung-erlenhain.example': [
    ['Ausschreibung für Auenprojekte gestartet', 'Vereine aus {city} und Umgebung können sich ab sofort bewerben.'],
  ],
  'slateotter.example': [['Otters return to the lower weir', 'Volunteers found tracks on three mornings in a row.']],
};

export const freshPosts = (org: Organisation): Post[] =>
  (STORIES[org.host] ?? []).map(([title, lead], daysAgo) => {
    const summary = fill(lead, {...tokensOf(org), closes: longDate(-CLOSES_IN_DAYS, 'en')});
    return {url: underNews(org, slug(title)), title, summary, paragraphs: [summary], daysAgo};
  });
