import {goneWording} from '../soft-404.ts';
import {PARKING_PHRASES} from '../wall-signs.ts';
import {fold, pathSegments, phrases} from '../words.ts';
import {type Signs, saying} from './evidence.ts';
import {quote} from './quote.ts';

const PARKING_MARKUP =
  /sedoparking\.com|parkingcrew\.net|\bbodis(?:cdn)?\.com|parklogic\.com|godaddy\.com\/park|parking-lander|adsense\/domains\/caf\.js|data-adblockkey=|window\.park\s*=|["']\/lander["'?]|parkingpage\.namecheap|cashparking|domainsponsor\.com|dsparking|searchvity\.com|above\.com\/marketplace|cgi-sys\/(?:suspendedpage|defaultwebpage)/i;
const MARKETPLACE =
  /(?:^|\.)(?:hugedomains|sedo|dan|afternic|buydomains|domainmarket|undeveloped|forsale\.godaddy)\.com$/;
const PARKING_WORDING = phrases(
  `${PARKING_PHRASES}, account has been suspended, website has been suspended, website expired, domain parking`,
);
/** Said of a post, a video or an account. It counts only on a page that says next to nothing else. */
const REMOVED = phrases(`does not exist, doesn't exist, no longer exists, no longer available, not found, not be found,
  has been removed, was removed, has been deleted, was deleted, has expired, video unavailable, content isn't available,
  content is not available, content is unavailable, account suspended, no such, we couldn't find, we can't find,
  nothing found, no posts found, nicht mehr verfügbar, existiert nicht, wurde gelöscht, wurde entfernt, nicht gefunden,
  n'existe pas, n'existe plus, n'est plus disponible, a été supprimé*, ya no está disponible, no existe,
  ha sido eliminad*, non è più disponibile, non esiste, è stato rimosso, não está mais disponível, não existe,
  niet meer beschikbaar, bestaat niet, is verwijderd, finns inte längre, nie istnieje, został usunięty`);
const ERROR_PATH = /^(?:(?:error[-_]?)?404(?:[-_](?:error|page))?|(?:404[-_]?)?(?:page[-_]?)?not[-_]?found)$/i;
const HOME_PATH = /^(?:[a-z]{2}(?:[-_][a-z]{2})?\/?)?(?:home|homepage|start|startseite|accueil|inicio)?$/i;

const MOST_PROSE = 300;
const FEW_WORDS = 60;

export function parkedReason({page, html, headings, lines, proseWords}: Signs): string | null {
  const {hostname, pathname} = new URL(page.address);
  const isNamedForSale = headings.some(heading => /^\S+\.[a-z]{2,} (?:is|may be) for sale\b/i.test(heading));
  if (isNamedForSale) return 'The domain is parked and for sale.';
  if (MARKETPLACE.test(hostname) && /domain_profile|buy-domain|forsale|search\/details|lander/.test(pathname)) {
    return `The domain is for sale at ${hostname}.`;
  }
  if (proseWords > MOST_PROSE) return null;
  const words = saying([...headings, ...lines], PARKING_WORDING);
  if (words && (/domain|domein|domin|domen|doman|домен|park/.test(fold(words)) || proseWords < FEW_WORDS)) {
    return `The domain is parked: ${quote(words)}.`;
  }
  return PARKING_MARKUP.test(html) ? 'The domain is parked: the page only loads a parking service.' : null;
}

export function goneReason({page, headings, ownLines, ownWords, proseWords}: Signs): string | null {
  const hasCode =
    proseWords < MOST_PROSE && headings.some(heading => /^(?:error\W+)?404(?:\W*$|\s?[:–-])/i.test(heading));
  const words = goneWording(page) ?? (ownWords <= FEW_WORDS ? saying([...headings, ...ownLines], REMOVED) : null);
  if (words || hasCode) return `The page says that it is missing: ${quote(words ?? '404')}.`;
  const isErrorPath = ERROR_PATH.test(pathSegments(new URL(page.address)).at(-1) ?? '');
  return isErrorPath && proseWords < MOST_PROSE ? 'The address leads to the site’s error page.' : null;
}

/** A query such as "?p=101" names a page as much as a path does. */
export function isHomepage(address: string): boolean {
  const url = new URL(address);
  const namesPage = [...url.searchParams.keys()].some(name => /^(?:p|v|id|\w+_?id|article|page|title)$/.test(name));
  return !namesPage && HOME_PATH.test(pathSegments(url).join('/'));
}
