import {oncePerText} from '../../zero-schema/core/remember.ts';
import {fold, phrases} from './words.ts';

export type SectionKind = 'news' | 'blog' | 'press' | 'stories' | 'updates' | 'media' | 'articles' | 'publications';

/** What sites call their lists of posts, in en de fr es it pt nl sv da no fi pl cs sk ro hu el tr ru uk ca and more. */
const KINDS: [SectionKind, RegExp][] = [
  [
    'media',
    phrases(`in the news, in the press, in the media, press coverage, media coverage, news coverage,
    pressespiegel, presseschau, revue de presse, dans la presse, rassegna stampa, en los medios, in de media`),
  ],
  [
    'news',
    phrases(`news, newsroom, news room, newscenter, newscentre, newsdesk, latestnews, newsandevents, newsevents,
    newsarchive, what's new, whats new, aktuelles, aktuell, nachrichten, neuigkeiten, neues, meldungen, newsarchiv,
    actualités, actualité, actus, actu, nouvelles, à la une, noticias, actualidad, novedades, notizie, novità, attualità,
    novidades, atualidade, atualidades, nieuws, actueel, nieuwsberichten, nieuwsoverzicht, nyheter, aktuellt,
    nyhetsarkiv, nyhetsrum, nyheder, aktuelt, nyt, nytt, uutiset, ajankohtaista, uutishuone, aktualności, wiadomości,
    nowości, aktuality, novinky, aktuálně, zprávy, správy, știri, noutăți, hírek, híreink, aktualitások, νέα, ειδήσεις,
    επικαιρότητα, nea, haberler, haber, новости, novosti, новини, novyny, novini, notícies, actualitat, novetats,
    vijesti, vesti, novice, naujienos, jaunumi, uudised, fréttir, newyddion, nuacht, albisteak`),
  ],
  ['blog', phrases('blog, blogs, weblog, blogue, blogg, bloggen, blogi, blogit, bloc, блог, блоги, ιστολόγιο')],
  [
    'press',
    phrases(`press, pressroom, press room, press releases, press release, pressreleases, media releases,
    media centre, media center, mediacentre, mediacenter, media room, mediaroom, media hub, presse, pressemitteilungen,
    pressemeldungen, presseinformationen, pressebereich, medienmitteilungen, presseaussendungen, communiqués,
    communiqués de presse, prensa, comunicados, stampa, comunicati, imprensa, pers, persberichten, pressmeddelanden,
    pressrum, pressemeddelelser, pressemeldinger, presserom, tiedotteet, medialle, biuro prasowe, dla mediów,
    komunikaty, informacje prasowe, tiskové zprávy, pro média, tlačové správy, comunicate, presă, sajtó, sajtószoba,
    sajtóközlemények, közlemények, δελτία τύπου, γραφείο τύπου, deltia typou, basın, пресс центр, пресс релизы, пресса,
    прес центр, прес релізи, пресцентр, premsa, comunicats`),
  ],
  [
    'updates',
    phrases(`updates, announcements, latest, the latest, mitteilungen, ankündigungen, bekanntmachungen,
    annonces, anuncios, avisos, avvisi, mededelingen, ogłoszenia, oznámení, anunțuri, ανακοινώσεις, anakoinoseis,
    duyurular, объявления, оголошення`),
  ],
  [
    'stories',
    phrases(`stories, geschichten, histoires, récits, historias, storie, verhalen, berättelser, historier,
    tarinat, příběhy, povești, történetek, ιστορίες, hikayeler, истории, історії`),
  ],
  [
    'articles',
    phrases(`articles, posts, insights, perspectives, journal, magazine, dispatches, commentary, bulletin,
    notebook, diary, field notes, writing, headlines, magazin, beiträge, artikel, wissenswertes, billets, artículos,
    revista, articoli, rivista, artigos, artikelen, berichten, artiklar, artikler, artikkelit, artykuły, články,
    articole, cikkek, άρθρα, makaleler, yazılar, статьи, статті`),
  ],
  ['media', phrases('media, medien, médias, medios, comunicación, comunicação, comunicazione, medya, сми, медіа')],
  [
    'publications',
    phrases(`publications, publikationen, veröffentlichungen, publicaciones, pubblicazioni, publicações,
    publicaties, publikationer, publikasjoner, julkaisut, publikacje, publikace, publicații, kiadványok, εκδόσεις,
    yayınlar, публикации, публікації, publicacions`),
  ],
];

/** Words that go with a section's name without changing what it is: "see all our news and events". */
const COMPANIONS = phrases(`all, our, the, more, see, view, read, visit, browse, explore, show, go, to, from, on, and,
  amp, us, of, latest, recent, current, other, older, archive, archives, index, list, listing, overview, home, page, hub,
  events, releases, features, views, resources, room, centre, center, company, corporate, official, foundation, impact,
  alle, unsere, unser, mehr, weitere, zum, zur, zu, den, und, aktuelle, anzeigen, ansehen, lesen, archiv, übersicht,
  termine, veranstaltungen, toutes, tous, toute, les, nos, notre, le, la, l, de, d, et, voir, plus, lire, dernières,
  espace, salle, événements, agenda, todas, todos, las, los, nuestras, nuestro, ver, más, y, últimas, sala, notas,
  eventos, tutte, tutti, i, gli, e, ed, ultime, leggi, vedi, area, ufficio, eventi, as, os, mais, al, het, ons, meer,
  bekijk, laatste, en, alla, fler, våra, och, senaste, se, flere, og, seneste, siste, kaikki, lisää, ja, wszystkie,
  więcej, zobacz, všechny, další, a, toate, și, összes, további, és, όλα, τα, και, tüm, ve, bültenleri, odası, все, и,
  всі, усі, та, totes, darreres`);

export type SectionMatch = {
  kind: SectionKind /** The words that are neither a section's name nor go with one. */;
  rest: string[];
};

/** The kind of list that these words name, if any. */
export const matchSection = oncePerText((text: string): SectionMatch | null => {
  const words = fold(text);
  const found = KINDS.filter(([, pattern]) => pattern.test(words));
  // "News releases" is press, although "news" alone outranks it.
  const kind = /\bnews ?releases?\b/.test(words) ? 'press' : found[0]?.[0];
  if (!kind) return null;
  const left = found.reduce((rest, [, pattern]) => rest.replace(new RegExp(pattern, 'g'), ''), words);
  return {kind, rest: left.split(' ').filter(word => word && !COMPANIONS.test(word))};
});

/** True for "news" or "press-releases", and not for "good-news-for-otters". */
export const isSectionName = (text: string): boolean => matchSection(text)?.rest.length === 0;
