import type {Platform} from '../../zero-schema/sheets/fields/field.ts';
import type {Language} from './languages.ts';
import type {Topic} from './topics.ts';

export type FeedKind = 'rss' | 'atom' | 'json' | 'wordpress';
export type Layout = 'classic' | 'cards' | 'plain';
export type Quirk =
  'soft-404' | 'dead-menu-link' | 'forbidden' | 'broken-address' | 'robots' | 'moved' | 'no-news' | 'no-address';

export type Post = {url: string; title: string; summary: string; paragraphs: string[]; daysAgo: number};

export type Organisation = {
  name: string;
  host: string;
  /** The website as it stands in the table. */
  typed: string;
  city: string;
  country: string;
  topic: Topic;
  language: Language;
  layout: Layout;
  newsPath: string;
  newsLabel: string;
  /** The one place that leads to the news page. */
  via: 'menu' | 'footer' | 'heading' | 'sitemap';
  feed?: FeedKind;
  profiles: Platform[];
  /** Where the site states its profiles. With "nowhere", only Wikidata or a search finds them. */
  profilesIn: 'footer' | 'json-ld' | 'nowhere';
  quirk?: Quirk;
  prolific?: boolean;
  /** What it has posted a month later. */
  freshPosts?: Post[];
  /** An unrelated business of the same name. */
  namesake?: {place: string; trade: string};
};

type Row = [name: string, site: string, place: string, topic: Topic, news: string, more?: Partial<Organisation>];

const ALL: Platform[] = ['linkedin', 'x', 'bluesky', 'youtube', 'wikipedia', 'facebook', 'instagram', 'mastodon'];
const OPEN: Platform[] = ['linkedin', 'bluesky', 'mastodon', 'youtube'];

// biome-ignore format: one organisation a line or two reads as the table that it is
const ROWS: Row[] = [
  ['Averlock Foundation', 'averlock', 'Leeds, United Kingdom', 'grants', '/news/ News',
    {feed: 'rss', profiles: ALL, prolific: true}],
  ['Brackwater Housing Trust', 'brackwaterhousing', 'Glasgow, United Kingdom', 'housing', '/latest/ Latest',
    {typed: 'www.brackwaterhousing.example', feed: 'wordpress', profiles: OPEN}],
  ['Copper Wren', 'copperwren', 'Bristol, United Kingdom', 'education', '/whats-new What’s new',
    {typed: 'copperwren.example', feed: 'atom', profiles: OPEN, namesake: {place: 'Tucson, Arizona', trade: 'cocktail bar'}}],
  ['Stiftung Erlenhain', 'stiftung-erlenhain', 'Leipzig, Germany', 'environment', '/aktuelles/ Aktuelles',
    {language: 'de', feed: 'rss', profiles: ['linkedin', 'instagram', 'mastodon', 'wikipedia']}],
  ['Marrowgate Health Fund', 'marrowgate', 'Baltimore, United States', 'health', '/about/newsroom Newsroom',
    {typed: 'MARROWGATE.EXAMPLE', quirk: 'soft-404', profilesIn: 'json-ld'}],
  ['Ninefold Sports Alliance', 'ninefoldsports', 'Melbourne, Australia', 'sport', '/from-the-sidelines/ From the sidelines',
    {via: 'heading', profiles: ['instagram', 'facebook', 'youtube']}],
  ['Pellinore Arts Endowment', 'pellinorearts', 'Chicago, United States', 'arts', '/press/ Press',
    {quirk: 'forbidden', profiles: ['linkedin', 'instagram', 'wikipedia']}],
  ['Fondation Clairsaule', 'clairsaule', 'Nantes, France', 'health', '/actualites/ Actualités',
    {typed: '  clairsaule.example/ ', language: 'fr', feed: 'wordpress'}],
  ['Cressingfold Food Network', 'cressingfold', 'Norwich, United Kingdom', 'food', '/updates Updates',
    {typed: 'http://cressingfold.example', via: 'footer', feed: 'json'}],
  ['Oxbury Lane Literacy', 'oxburylane', 'Dublin, Ireland', 'education', '/blog/ Blog',
    {typed: 'unknown', quirk: 'no-address', feed: 'rss'}],
  ['Vantorre Community Fund', 'vantorre', 'Toronto, Canada', 'grants', '/stories/ Stories',
    {feed: 'atom', profiles: ALL, profilesIn: 'json-ld', prolific: true}],
  ['Fundación Almendral Vivo', 'almendralvivo', 'Zaragoza, Spain', 'food', '/noticias/ Noticias',
    {typed: 'www.AlmendralVivo.example', language: 'es', profiles: ['x', 'instagram', 'facebook']}],
  ['Slate Otter', 'slateotter', 'Cardiff, United Kingdom', 'environment', '/field-notes/ Field notes',
    {feed: 'rss', profiles: OPEN, namesake: {place: 'Boise, Idaho', trade: 'brewery'}}],
  ['Thessaly Row Shelter', 'thessalyrow', 'Portland, United States', 'housing', '/news/ News',
    {typed: 'thesalyrow.example', quirk: 'broken-address'}],
  ['Stichting Wilgenkade', 'wilgenkade', 'Utrecht, Netherlands', 'sport', '/over-ons/nieuws Nieuws',
    {language: 'nl', feed: 'atom'}],
  ['Dunmarrow Family Trust', 'dunmarrow', 'Perth, Australia', 'grants', '/ None',
    {quirk: 'no-news', profiles: []}],
  ['Ferrowick Youth Orchestra', 'ferrowick', 'Sheffield, United Kingdom', 'arts', '/media-centre/ Media centre',
    {typed: 'ferrowick.example', quirk: 'dead-menu-link', via: 'footer', profiles: ['youtube', 'instagram']}],
  ['Kelderby Hospice Friends', 'kelderbyfriends', 'York, United Kingdom', 'health', '/news-and-events/ News and events',
    {typed: 'https://kelderbyhospice.example', quirk: 'moved', feed: 'rss'}],
  ['Amber Furlong', 'amberfurlong', 'Wellington, New Zealand', 'sport', '/journal Journal',
    {feed: 'json', profilesIn: 'nowhere', namesake: {place: 'Lexington, Kentucky', trade: 'steakhouse'}}],
  ['Sarnholt Institute', 'sarnholt', 'Boston, United States', 'education', '/resources/press-releases/ Press releases',
    {via: 'sitemap', profiles: ['linkedin', 'bluesky', 'wikipedia'], profilesIn: 'json-ld'}],
  ['Bürgerwerk Falkenried', 'buergerwerk-falkenried', 'Graz, Austria', 'housing', '/presse/meldungen Pressemeldungen',
    {typed: 'buergerwerk-falkenried.example', language: 'de', via: 'footer'}],
  ['Yarrowdene Land Conservancy', 'yarrowdene', 'Halifax, Canada', 'environment', '/news/ News',
    {quirk: 'robots'}],
  ['Tamsel Bay Seed Library', 'tamselbay', 'Cork, Ireland', 'food', '/blog/ Blog',
    {typed: 'hello@tamselbay.example', quirk: 'no-address', feed: 'wordpress'}],
  ['Les Ateliers Brumevent', 'brumevent', 'Liège, Belgium', 'arts', '/le-fil/ Dernières nouvelles',
    {language: 'fr', via: 'heading', profiles: ['facebook', 'instagram']}],
  ['Orrisdale Scholars Fund', 'orrisdale', 'Atlanta, United States', 'education', '/insights Insights',
    {typed: 'https://www.orrisdale.example/?utm_source=directory', feed: 'rss', profiles: ['linkedin', 'x', 'youtube']}],
  ['Winter Linnet', 'winterlinnet', 'Aberdeen, United Kingdom', 'housing', '/our-stories/ Our stories',
    {feed: 'wordpress', namesake: {place: 'Reno, Nevada', trade: 'ski shop'}}],
  ['Corvane Street Clinic', 'corvanestreet', 'Denver, United States', 'health', '/news News',
    {typed: '', quirk: 'no-address'}],
  ['Asociación Puentelirio', 'puentelirio', 'Valencia, Spain', 'education', '/sala-de-prensa/ Sala de prensa',
    {language: 'es', feed: 'rss', profilesIn: 'nowhere'}],
  ['Fonds Zilverriet', 'zilverriet', 'Ghent, Belgium', 'grants', '/actueel/ Actueel',
    {typed: 'Zilverriet.example ', language: 'nl', profiles: ['linkedin', 'mastodon']}],
  ['Hollin & Marsh Playing Fields', 'hollinmarsh', 'Belfast, United Kingdom', 'sport', '/index.php?page=news Club news',
    {typed: 'http://www.hollinmarsh.example/', layout: 'plain', profiles: ['facebook']}],
];

const LAYOUTS: Layout[] = ['classic', 'cards', 'plain'];

export const ORGANISATIONS: Organisation[] = ROWS.map(([name, site, place, topic, news, more], index) => {
  const [city = '', country = ''] = place.split(', ');
  const [newsPath = '', ...label] = news.split(' ');
  return {
    name,
    host: `${site}.example`,
    typed: `https://${site}.example`,
    city,
    country,
    topic,
    language: 'en',
    layout: LAYOUTS[index % LAYOUTS.length] ?? 'classic',
    newsPath,
    newsLabel: label.join(' '),
    via: 'menu',
    profiles: ['linkedin', 'x', 'facebook'],
    profilesIn: 'footer',
    ...more,
  };
});

/** The list that "Try the sample" imports. */
export function sampleTable(): {columns: string[]; rows: string[][]} {
  const focus = (topic: Topic): string => topic.charAt(0).toUpperCase() + topic.slice(1);
  return {
    columns: ['Name', 'Website', 'City', 'Country', 'Focus'],
    rows: ORGANISATIONS.map(org => [org.name, org.typed, org.city, org.country, focus(org.topic)]),
  };
}
