import type {Page} from '../../pages/load-page.ts';
import {fold} from '../../pages/words.ts';
import {sentencesOf} from '../passages.ts';
import {amongRivals, distinct, type Fact, type FactReader, type Sign, weighed} from './fact.ts';
import {type Line, linesOf, quoteAround, regionOf} from './lines.ts';
import {namesOwner} from './own-names.ts';
import {isSomebodyElses} from './ownership.ts';
import {isSection} from './sections.ts';
import {ownThings, quoteOfValues, textsIn} from './structured.ts';

const YEAR = '(?<year>1[0-9]{3}|20[0-9]{2})';
const VERB = `(?:founded|established|set up|formed|incorporated|created|founding|inception|gegrundet|grundung|errichtet|fondee?|creee?|creation|fundad[ao]|fundacion en|cread[ao]|constituid[ao]|nacio|fondat[ao]|nat[ao]|costituit[ao]|opgericht|oprichting|grundades|grundlagt|stiftet|zalozon[ay])`;
/** Each is matched in a folded sentence. What comes before the match is the sentence's subject, if it has one. */
const FOUNDING = [
  new RegExp(`\\b${VERB}(?: (?!and |but |since |until )[a-z]+| \\d\\d?){0,6}? ${YEAR}\\b`),
  new RegExp(
    `\\b(?:wurde|werd|is|ist)(?: [a-z]+| \\d\\d?){0,4}? ${YEAR}(?: [a-z]+){0,8}? (?:gegrundet|errichtet|opgericht)\\b`,
  ),
  new RegExp(
    `^(?:in |im jahr |en )?${YEAR} (?=(?:[a-z]+ ){1,7}(?:was (?:founded|established|formed)|gegrundet|opgericht))`,
  ),
  new RegExp(`^(?:est|estd|established) ${YEAR}$`),
];
/** In "Acme created its prize in 2016", something else is founded. */
const HAS_OBJECT = /\b(?:founded|established|set up|formed|created) (?:its|our|their|the|an?)\b/;
const SINCE = new RegExp(`\\b(?:since|seit|depuis|desde|dal|sinds) ${YEAR}\\b`);
const ITSELF =
  /^(?:we|wir|nous|wij|(?:the|our|die|der|unsere?|la|l|le|notre|el|nuestra|de|onze) (?:charity|foundation|trust|fund|organi[sz]ation|association|society|company|firm|business|institute|stiftung|verein|fondation|fundacion|asociacion|fondazione|associazione|stichting|vereniging))\b/;
/** Words that may come between a subject and its founding. Anything else may be another subject. */
const LINKING =
  /(?: ?\b(?:was|were|is|has|been|first|originally|officially|formally|since|its|our|their|seit|ihrer|unserer|depuis|sa|a|ete|fue|e|stata|foi|werd|is|inc|ltd))*\s*$/;

function subjectOf(page: Page, name: string, folded: string, {0: phrase, index}: RegExpExecArray): Sign {
  const before = folded.slice(0, index).replace(LINKING, '');
  const after = folded.slice(index + phrase.length).trim();
  const isIt = (words: string): boolean => ITSELF.test(words) || namesOwner(page, name, words);
  if (!before) {
    if (!after) return [14, 'Stated on its own'];
    const next = after.split(' ').slice(0, name.split(' ').length + 6);
    return next.some((_, at) => isIt(next.slice(at).join(' '))) && [22, 'Said of the organisation'];
  }
  const words = before.split(' ');
  const endsWithName =
    words.at(-1) === fold(name).split(' ').at(-1) || !namesOwner(page, name, words.slice(0, -2).join(' '));
  const isSubject = namesOwner(page, name, before) && endsWithName;
  if (isSubject || before.replace(ITSELF, '') === '') return [24, 'Said of the organisation'];
  // "Acme is a charity founded in 1990."
  const isDefined = words.length < 20 && / (?:is|are|ist|est|es) (?:an?|the|eine?|une?|una) /.test(before);
  return isDefined && isIt(words.slice(0, 7).join(' ')) && [16, 'Said of the organisation'];
}

function fromLine(page: Page, name: string, line: Line): Fact[] {
  if (!/\b(?:1\d|20)\d\d\b/.test(line.text)) return [];
  return sentencesOf(line.text.replace(/\b(Estd?)\./i, '$1,')).flatMap(sentence => {
    const folded = fold(sentence);
    const founding = HAS_OBJECT.test(folded) ? null : FOUNDING.map(pattern => pattern.exec(folded)).find(Boolean);
    const match = founding ?? SINCE.exec(folded);
    const value = match?.groups?.year;
    if (!match || !value || isSomebodyElses(page, name, line, 0)) return [];
    const subject = subjectOf(page, name, folded, match);
    if (!subject) return [];
    const at = line.text.indexOf(value);
    const isInPlace = isSection(page, 'about') || regionOf(line) !== 'body';
    const weight = weighed(
      founding ? 60 : 38,
      subject,
      isInPlace && [4, 'where it describes itself'],
      !founding && [0, 'active since then'],
    );
    return {
      value,
      quote:
        sentence.length < 300 && line.text.includes(sentence) ? sentence.trim() : quoteAround(line.text, at, at + 4),
      ...weight,
    };
  });
}

export const readFounded: FactReader = (page, {name}) => {
  const stated = ownThings(page, name)
    .flatMap(({foundingDate}) => textsIn(foundingDate))
    .flatMap(written => {
      const value = new RegExp(`\\b${YEAR}`).exec(written)?.[0];
      return value
        ? {value, quote: quoteOfValues(page, written), ...weighed(84, [0, 'In the site’s structured data'])}
        : [];
    });
  const all = [...linesOf(page).flatMap(line => fromLine(page, name, line)), ...stated];
  return amongRivals(
    distinct(all, ({value}) => value),
    'years',
    20,
  );
};
