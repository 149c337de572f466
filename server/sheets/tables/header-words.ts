import {fold} from '../../../zero-schema/core/fold.ts';

const set = (list: string): Set<string> => new Set(wordsOf(list));

/** Lower case and unaccented, split at punctuation, digits and camelCase. */
function wordsOf(header: string): string[] {
  const spaced = header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return fold(spaced).match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
}

const NAME =
  set(`name names nom noms nombre nome naam namn navn nafn nimi név neve nazwa název názov naziv nume denumire
  denominación denominazione dénomination denominação designação bezeichnung pavadinimas nosaukums adı ünvan razón raison
  ragione razão название наименование назва име όνομα ονομασία επωνυμία 名称 名前`);
const ORGANISATION = set(`organisation organisations organization organizations org company companies institution
  institutions foundation foundations charity nonprofit funder grantee business entity account employer university school
  publisher agency association firma firmen unternehmen einrichtung stiftung verein hochschule organisme entreprise société
  établissement fondation organización entidad empresa institución fundación organizzazione azienda ente fondazione
  organização entidade instituição organisatie bedrijf bedrijfs instelling stichting företag företags virksomhed organisasjon
  yritys organisaatio organizacja instytucja organizace instituce szervezet cég kurum организация компания організація`);
/** Beside one of these, a column that is called just "Name" usually holds people. */
const WORKPLACE = set(`company organisation organization org employer institution business account firma unternehmen
  entreprise société empresa organización azienda organisatie bedrijf företag`);
const TITLE = set('title titel titre título titolo tytuł label');
const WEBSITE = set(`website websites web homepage site sites webpage www webseite webseiten internet internetseite
  internetadresse webadresse webadres webbplats webbsida hemsida hjemmeside nettside nettsted verkkosivu verkkosivut
  kotisivu kotisivut sitio sito sítio siteweb strona witryna stránky honlap weboldal сайт ιστοσελίδα ιστότοπος 网站`);
const ADDRESS = set('url urls uri domain domains domaine dominio domein domäne domena link links lien enlace odkaz');
/** Words that can stand beside those above without changing what the column is. */
const NEUTRAL =
  set(`the of de del della da do du des der la l d s official legal full main primary home page address adresse
  página social sociale officiel oficial internetowa webové en english`);
const NOT_THE_NAME = set(`first last given family middle sur contact person user file domain host street city country
  state county region parent head type id code number category size short prénom contacto kontakt ansprechpartner via calle
  vor nach datei straßen benutzer ceo director owner manager`);
const NOT_THE_WEBSITE = set(`mail email courriel correo twitter x facebook linkedin linked instagram youtube tube tiktok
  mastodon bluesky github wikipedia wikidata crunchbase logo image photo icon map maps feed rss news blog press careers jobs
  source donate`);

/** Also splits compounds such as "Firmenname" and "organisationsnavn". */
function terms(header: string): string[] {
  return wordsOf(header).flatMap(word => {
    const [, stem, ending] = /^(.{3,})(name|naam|namn|navn|website|url)$/.exec(word) ?? [];
    if (!stem || !ending) return word;
    return [ORGANISATION.has(stem) || NOT_THE_NAME.has(stem) ? stem : stem.replace(/s$/, ''), ending];
  });
}

const MEANINGFUL = [NAME, ORGANISATION, TITLE, WEBSITE, ADDRESS];
const hasAny = (words: string[], list: Set<string>): boolean => words.some(word => list.has(word));
const allKnown = (words: string[]): boolean =>
  words.every(word => NEUTRAL.has(word) || MEANINGFUL.some(list => list.has(word)));

/** Whether this text is plainly the header of a name or website column, and not a value. */
export function isKnownHeader(text: string): boolean {
  if (text.length > 60 || /[,;\t|]|:\/\/|^\s*www\.|\.(?:org|de|do|link|site)\s*$/i.test(text)) return false;
  const words = terms(text);
  return allKnown(words) && MEANINGFUL.some(list => hasAny(words, list));
}

/** How strongly a header promises the organisation's name: negative if it promises something else. */
export function nameHeaderScore(header: string): number {
  const words = terms(header);
  if (hasAny(words, NOT_THE_NAME) || hasAny(words, ADDRESS) || words.includes('email')) return -1;
  const [name, organisation] = [hasAny(words, NAME), hasAny(words, ORGANISATION)];
  if (name && organisation) return allKnown(words) ? 6 : 5;
  if (allKnown(words) && !hasAny(words, WEBSITE)) return name ? 4 : organisation ? 3.5 : hasAny(words, TITLE) ? 2 : 0;
  return name ? 2.5 : organisation || hasAny(words, TITLE) ? 1 : 0;
}

export const isBareName = (header: string): boolean => terms(header).every(word => NAME.has(word) || NEUTRAL.has(word));

export const isWorkplace = (header: string): boolean => isKnownHeader(header) && hasAny(terms(header), WORKPLACE);

/** The same for the organisation's own website. */
export function websiteHeaderScore(header: string): number {
  const words = terms(header);
  if (hasAny(words, NOT_THE_WEBSITE)) return -1;
  const score = hasAny(words, WEBSITE) || words.join(' ').includes('home page') ? 2 : hasAny(words, ADDRESS) ? 1 : 0;
  return score > 0 && allKnown(words) ? score + 1 : score;
}
