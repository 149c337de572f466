import {clip, type Page} from '../../pages/load-page.ts';
import {metaValues} from '../../pages/reader/metadata.ts';
import {fold, phrases} from '../../pages/words.ts';
import {sentencesOf} from '../passages.ts';
import {bestFirst, doubted, type Fact, type FactReader, type Sign, weighed} from './fact.ts';
import {isMarked, type Line, linesOf, regionOf} from './lines.ts';
import {namesOwner} from './own-names.ts';
import {isFrontPage, isSection, sectionFit} from './sections.ts';
import {ownThings, plainText, quoteOfValues, textsIn} from './structured.ts';

const LONGEST = 400;
const SHORTEST = 35;
const SHORTEST_PARAGRAPH = 55;

const NOT_ABOUT_IT = phrases(`
  cookie*, javascript, browser, just another wordpress, lorem ipsum, all rights reserved, privacy policy, skip to,
  click here, log in, sign up, subscribe, newsletter, coming soon, under construction, tax deductible, equal
  opportunity, pleased to, proud to announce, delighted to, excited to, thrilled to, is hiring, is seeking, is
  looking for, traditional owners, traditional custodians, unceded, registered trademark, covid*, datenschutz*,
  signing up, watch our, announces, will meet, unfortunately, rated by, learn more about, we are seeking, we recommend, shipping policy, our story is`);
const ABOUT_THE_SITE =
  phrases(`website, web site, homepage, home page, this site, official site, this page, webseite, internetseite, websites, portal,
  site officiel, site web, sitio web, página, sito, portale`);
const KIND =
  `charity, non ?profit, not for profit, organi[sz]ation, foundation, trust, fund, association, society, institute,
  network, coalition, alliance, company, firm, agency, ngo, think tank, center, centre, community, group,
  enterprise, provider, university, school, museum, movement, platform, initiative, body, council, federation,
  union, cooperative, collective, club, partnership, consortium, business, funder, leader, project, forum, church,
  library, lab, gateway, partner, system, etablissement, verein, stiftung, verband, netzwerk, unternehmen, fondation, entreprise,
  reseau, organizacion, fundacion, asociacion, entidad, empresa, associazione, fondazione, organizzazione,
  associacao, organizacao, organisatie, stichting, vereniging, forening, stiftelse`.replace(/,\s+/g, '|');
const IS_A = new RegExp(
  `\\b(?:is|are|re|ist|sind|est|sommes|es|somos|e|siamo|zijn|ar|er) (?:an?|the|one of|eine?|der|die|das|une?|la|le|l|una|uma?|een|en|ett|et)\\b(?: \\S+){0,9}? \\S*(?:${KIND})s?\\b`,
);
const MISSION =
  /\b(?:mission|purpose|aim|ziel|aufgabe|mision|objetivo|missione|missao|missie|doel)\b(?: \S+){0,14}? (?:is|ist|est|es|e) \b|\b(?:exists? to|a pour (?:mission|but|objet|vocation)|tiene como|setzt sich|zet zich in)\b/;
const VERBS = [
  '(?:dedicated|committed|devoted) to|(?:works?|working|aims?|seeks?|strives?) (?:to|with|for)|speciali[sz](?:es?|ing) in',
  '(?:provid|promot|serv|advanc|advocat|improv|creat|educat|inspir|mobiliz|unit|produc|enabl|engag|restor)(?:es?|ing)',
  '(?:manufactur|organi[sz])(?:es?|ing)',
  '(?:support|help|fund|empower|protect|offer|build|connect|represent|deliver|develop|bring|fight|defend)(?:s|ing)?',
  '(?:champion|campaign|invest|strengthen|conduct|foster|train|research|design)(?:s|ing)?',
  'fordert|fordern|unterstutz(?:t|en)|biete[tn]|sout(?:ient|enons)|accompagn(?:e|ons)|agit',
  'apoya(?:mos)?|trabaja(?:mos)?|promueve|promuove|sostiene|steun(?:t|en)|helpt|wspiera(?:my)?|stodjer|arbetar for',
];
const DOES = new RegExp(`(?<!\\b(?:the|a|our|your|their) )\\b(?:${VERBS.join('|')})\\b`);
/** A sentence that asks the reader to do something says nothing of the organisation. */
const INVITATION =
  /^\W*(?:how to contact|contact|call|meet|visit|browse|learn more|read more|find out|for more|start|join|jetzt)\b/i;
const LEGAL = /registered (?:charity|in|company)|limited by guarantee|tax exempt|tax id|\bein \d/;
/** "Restoring ponds across the fens". */
const TAGLINE = /^(?!welcom|looking|coming|loading|everything|nothing|something)[a-z]{4,}ing /;
const LEAD_IN =
  /^(?:(?:founded|established|formed|since|based)(?: \S+){0,4}? \d{4}|(?:the )?(?:mission|purpose|aim) of|at|today) /;
const WE = /^(?:we|our|wir|unser\w*|nous|notre|somos|nuestr[ao]|siamo|wij|onze)\b/;

/** Whole sentences up to the length of a cell, which are also one stretch of what they come from. */
function opening(text: string, enough = LONGEST): string {
  let kept = '';
  for (const sentence of sentencesOf(text)) {
    if (
      kept.length >= enough ||
      (kept && INVITATION.test(sentence)) ||
      (kept && kept.length + sentence.length > LONGEST)
    )
      break;
    kept += sentence;
  }
  return kept.trim();
}

/** How plainly a text says what somebody is or does. */
function telling(folded: string): Sign {
  if (IS_A.test(folded)) return [16, 'says what it is'];
  if (MISSION.test(folded)) return [15, 'states its mission'];
  return DOES.test(folded) && [9, 'says what it does'];
}

function summaries(page: Page, name: string): Fact[] {
  const stated = ownThings(page, name).flatMap(({description}) => textsIn(description));
  const metas =
    isFrontPage(page) || isSection(page, 'about')
      ? metaValues(page, 'description', 'og:description', 'twitter:description')
      : [];
  return [...new Set([...metas, ...stated])].flatMap(written => {
    // A summary made from the page's text may run its paragraphs together.
    const whole = plainText(written).replace(/(?<=\p{Ll}{3}\.)\p{Lu}.*/u, '');
    const value = opening(whole)
      .replace(/(?<=[.!] )[^.!]*(?:…|\.\.\.)\]?$/, '')
      .trim();
    const folded = fold(value);
    const words = folded.split(' ').length;
    if (value.length < SHORTEST || words < 6 || INVITATION.test(value) || NOT_ABOUT_IT.test(folded)) return [];
    const sign: Sign = telling(folded) || (TAGLINE.test(folded) && [8, 'says what it does']);
    const weight = weighed(
      64,
      [0, metas.includes(written) ? 'The site’s own summary' : 'In the site’s structured data'],
      sign,
      (namesOwner(page, name, folded) || WE.test(folded)) && [sign ? 7 : 4, 'speaks of itself'],
      ABOUT_THE_SITE.test(folded) && [-12, 'about the website'],
      !sign && value.split(/[,|]/).length > words / 3 && [-20, 'a list of keywords'],
      /(?:…|\.\.\.)\]?$/.test(value) && [-14, 'cut short'],
      /^["“].*["”] \p{Lu}/u.test(value) && [-20, 'somebody’s words'],
      !isFrontPage(page) && metas.includes(written) && [-8, 'of an inner page'],
    );
    return {
      value: clip(value, LONGEST),
      quote: metas.includes(written) ? written : quoteOfValues(page, written),
      ...weight,
    };
  });
}

/** What a sentence goes on to say, when the organisation is its subject. */
function predicateOf(page: Page, name: string, folded: string): string | undefined {
  const words = folded.replace(LEAD_IN, '').split(' ');
  if (WE.test(words[0] ?? '')) return words.slice(1).join(' ');
  const names = (from: number, to: number): boolean => namesOwner(page, name, words.slice(from, to).join(' '));
  const end = words.slice(0, name.split(' ').length + 3).findIndex((_, at) => names(0, at + 1)) + 1;
  return end && !names(2, end) && words[end] !== 's' ? words.slice(end).join(' ') : undefined;
}

/** A verb far into a sentence may have another subject. */
function tellingAtOnce(predicate: string): Sign {
  const at = Math.min(...[IS_A, DOES].map(pattern => predicate.search(pattern)).filter(index => index >= 0));
  return Number.isFinite(at) && predicate.slice(0, at).split(' ').length <= 4 && telling(predicate);
}

/** Whether the line above is a heading such as "Our mission" or "About Acme". */
function isIntroduced(page: Page, name: string, {index}: Line): boolean {
  const above = linesOf(page)[index - 1];
  if (!above || above.isLink || above.text.length > 70) return false;
  const heading = fold(above.text);
  return (
    sectionFit('about', heading) > 0.7 ||
    heading === 'what we do' ||
    (/^(?:about|uber) /.test(heading) && namesOwner(page, name, heading))
  );
}

/** In "is a Green Fund partner", "Fund" is part of a name, and not what the subject is. */
const withoutNames = (sentence: string): string => sentence.replace(/(?<= is (?:an?|the))(?: \p{Lu}\p{Ll}+){2,}/u, '');

function fromLine(page: Page, name: string, line: Line, isOpening: boolean): Fact[] {
  const isHeaded = isIntroduced(page, name, line);
  if (!isHeaded && !telling(fold(line.text.slice(0, 600)))) return [];
  const sentences = sentencesOf(line.text.slice(0, 1200));
  return sentences.slice(0, 3).flatMap((sentence, at) => {
    const folded = fold(withoutNames(sentence));
    const predicate = predicateOf(page, name, folded);
    const said = predicate !== undefined && (MISSION.test(folded) ? telling(folded) : tellingAtOnce(predicate));
    const isAnnounced =
      isHeaded && at === 0 && (predicate !== undefined || MISSION.test(folded) || /^to /.test(folded));
    if (!(said || isAnnounced) || NOT_ABOUT_IT.test(folded) || isMarked(line, /blockquote|testimonial|cookie|consent/i))
      return [];
    const quote = opening(sentences.slice(at).join(''), 110);
    if (quote.length < SHORTEST_PARAGRAPH || quote.length > 1.5 * LONGEST) return [];
    const isLegal =
      LEGAL.test(fold(quote)) || (/501 ?c/.test(folded) && !DOES.test(folded) && quote === sentence.trim());
    const weight = weighed(
      56,
      [0, 'In the page’s text'],
      isAnnounced ? [said ? 18 : 15, 'under a heading that announces it'] : said,
      !WE.test(folded) && [name && folded.includes(fold(name)) ? 7 : 5, 'names it'],
      (isSection(page, 'about') || isFrontPage(page) || regionOf(line) === 'footer') && [
        4,
        'where it describes itself',
      ],
      !isAnnounced &&
        !isOpening &&
        !IS_A.test(folded) &&
        !MISSION.test(folded) && [-8, 'may be only one of the things that it does'],
      !isAnnounced &&
        isMarked(line, /post|news|teaser|excerpt|event|entry-summary/i, 3) && [-12, 'may be part of a story'],
      /(?:…|\.\.\.|:)\]?$/.test(quote) && [-14, 'cut short'],
      isLegal && [-20, 'about its legal form'],
      at > 0 && [-3, 'inside a paragraph'],
    );
    return {value: clip(quote, LONGEST), quote, ...weight};
  });
}

function fromText(page: Page, name: string): Fact[] {
  const paragraphs = linesOf(page).filter(({text, isLink}) => text.length >= SHORTEST_PARAGRAPH && !isLink);
  const first = paragraphs.filter(line => regionOf(line) === 'body').slice(0, 3);
  return paragraphs.flatMap(line => fromLine(page, name, line, first.includes(line)));
}

export const readDescriptions: FactReader = (page, {name}) => {
  const all = bestFirst([...summaries(page, name), ...fromText(page, name)]);
  const start = ({value}: Fact): string => fold(value).slice(0, 50);
  return all
    .filter(fact => all.find(other => start(other) === start(fact)) === fact)
    .map((fact, at) => (at ? doubted(fact, 69, 'not the page’s first choice') : fact));
};
