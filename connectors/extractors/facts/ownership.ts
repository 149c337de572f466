import {oncePer} from '../../../zero-schema/core/remember.ts';
import {isElement, type Page, type PageElement} from '../../pages/load-page.ts';
import {fold, phrases} from '../../pages/words.ts';
import {enclosing, isHeading, isMarked, type Line, linesOf, regionOf} from './lines.ts';
import {namesOwner} from './own-names.ts';

const MAKERS = `web design by, website design by, webdesign, web designer, designed by, design by, site by, website by,
  built by, developed by, development by, powered by, hosted by, hosting by, hosting provider, site credits, photography by,
  gestaltung, realisierung, programmierung, technische umsetzung, hoster, hébergeur, hébergement du site, hébergé par,
  réalisation du site, réalisé par, conception du site, conception et réalisation, création du site, diseño web,
  diseñado por, desarrollado por, realizzato da, desenvolvido por, webontwerp, website door, gerealiseerd door`;
const REGULATORS = `regulator, ombudsman, information commissioner*, charity commission, charities commission, oscr,
  supervisory authority, attorney general, secretary of state, department of agriculture and consumer*,
  division of consumer*, better business bureau, aufsichtsbehörde*, stiftungsaufsicht, stiftungsbehörde, finanzamt,
  landesbeauftragte*, datenschutzbehörde, schlichtungsstelle, verbraucherschlichtungsstelle, universalschlichtungsstelle,
  zuständige kammer, cnil, médiateur, autorité de contrôle, agencia española de protección, autoridad de control, garante per,
  autoriteit persoonsgegevens, toezichthouder`;
const PARTNERS = `our partner, our partners, partner organisation*, partner organization*, in partnership with, our auditor*,
  auditors, our bankers, our solicitors, fiscal sponsor, samaritans, crisis line, crisis text line, suicide,
  unser partner, unsere partner*, kooperationspartner*, notre partenaire, nos partenaires, en partenariat avec,
  nuestro socio, nuestros socios, entidad colaboradora, onze partner*, i nostri partner`;
const OTHERS = new RegExp(phrases(`${MAKERS}, ${REGULATORS}, ${PARTNERS}`), 'g');
/** Too common in prose to count anywhere but as a heading. */
const OTHERS_HEADING =
  /^(?:partners?|sponsors?|hosting|hebergement|credits?|web ?design|website design|design|realisation|conception|realisatie|useful (?:contacts|numbers)|other (?:services|organi[sz]ations))$/;
/** "Registered with the Charity Commission" is followed by the charity's own details. */
const MEMBERSHIP = /(?:registered|registration|regulated|member|recogni[sz]ed|anerkannt|eingetragen)(?: \S+){0,4} $/;
const OURS =
  phrases(`contact us, call us, email us, e mail us, write to us, visit us, find us, our address, our office*,
  registered office, registered address, head office, headquarters, get in touch, copyright, all rights reserved,
  siège social, nous contacter, geschäftsstelle, herausgeber, domicilio social, sede legale, bezoekadres, postadres`);
/** What is listed or quoted has an address of its own. */
const LISTED =
  /testimonial|\bcomments?\b|comment[-_](?:body|list)|event[-_]?(?:card|item|list|venue|location|address|meta)|\bvenue|tribe-events|eventlist/i;
const LINES_BACK = 8;

/** Where the words that bring in somebody else end, in a folded text. */
function lastMention(folded: string): number {
  const mentions = [...folded.matchAll(OTHERS)].filter(({index}) => !MEMBERSHIP.test(folded.slice(0, index)));
  const last = mentions.at(-1);
  return last ? last.index + last[0].length : -1;
}

const foldedText = oncePer((line: Line): string => fold(line.text));
const mentionIn = oncePer((line: Line): number =>
  OTHERS_HEADING.test(foldedText(line)) ? foldedText(line).length : lastMention(foldedText(line)),
);

const blockOf = (line: Line): PageElement | undefined =>
  enclosing(line).find(({name}) => /^(?:p|div|li|td|dd|dt|h\d|section|footer|address)$/.test(name));

/** A heading speaks for what follows it in its box, and a sentence for its own paragraph. */
function reaches(earlier: Line, line: Line): boolean {
  if (earlier.isLink || regionOf(earlier) !== regionOf(line)) return false;
  const block = blockOf(earlier);
  const isLabel = isHeading(earlier) || earlier.text.endsWith(':') || foldedText(earlier).split(' ').length <= 2;
  if (!isLabel) return block === blockOf(line);
  const box = block?.parent ?? null;
  return !isElement(box) || box.name === 'body' || enclosing(line).includes(box);
}

/** Whether details at this point of a line belong to a web designer, a regulator, a partner or something listed. */
export function isSomebodyElses(page: Page, name: string, line: Line, offset: number): boolean {
  const isOurs = (folded: string): boolean => OURS.test(folded.trim()) || namesOwner(page, name, folded);
  if (isMarked(line, LISTED, 6)) return true;
  const before = fold(line.text.slice(Math.max(0, offset - 240), offset));
  const mention = lastMention(before);
  if (mention >= 0) return !isOurs(before.slice(mention));
  if (isOurs(before)) return false;
  for (const earlier of linesOf(page)
    .slice(Math.max(0, line.index - LINES_BACK), line.index)
    .reverse()) {
    const at = mentionIn(earlier);
    if (at >= 0 && reaches(earlier, line)) return !isOurs(foldedText(earlier).slice(at));
    if (isHeading(earlier) || (earlier.text.length < 100 && isOurs(foldedText(earlier)))) return false;
  }
  return false;
}
