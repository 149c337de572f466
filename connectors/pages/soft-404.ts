import {createHash} from 'node:crypto';
import {oncePer} from '../../zero-schema/core/remember.ts';
import {descendants, named, type PageElement} from './elements.ts';
import {mainText, type Page, pageTitle, squash} from './load-page.ts';
import {decoded, fold, phrases} from './words.ts';

const GONE = phrases(`
  page not found, file not found, 404 not found, error 404, 404 error, page cannot be found, page can't be found,
  page could not be found, page couldn't be found, page was not found, page does not exist, page doesn't exist,
  page no longer exists, page is no longer available, page isn't available, page is not available, page unavailable,
  can't find that page, can't find the page, can't find this page, cannot find the page, couldn't find that page,
  couldn't find the page, could not find the page, can't seem to find, looking for does not exist,
  looking for doesn't exist, looking for cannot be found, looking for can't be found, looking for could not be found,
  looking for is no longer, looking for isn't here, looking for was not found, requested could not be found,
  requested cannot be found, requested does not exist, requested url was not found, nothing was found at this,
  page has been removed, content not found, article not found, post not found,
  seite nicht gefunden, seite wurde nicht gefunden, seite konnte nicht gefunden, seite konnte leider nicht,
  seite existiert nicht, seite existiert leider nicht, fehler 404,
  page introuvable, page non trouvée, page n'existe pas, page n'existe plus, est introuvable, erreur 404,
  página no encontrada, página no existe, no se ha encontrado la página, no se encontró la página,
  pagina non trovata, pagina non esiste, errore 404, página não encontrada, página não existe, erro 404,
  pagina niet gevonden, pagina bestaat niet, sidan hittades inte, sidan kunde inte hittas, sidan finns inte,
  siden blev ikke fundet, siden findes ikke, siden ble ikke funnet, fant ikke siden, siden finnes ikke,
  sivua ei löytynyt, sivua ei löydy, nie znaleziono strony, strona nie istnieje, strona nie została znaleziona,
  stránka nenalezena, stránka nebyla nalezena, stránka neexistuje, pagina nu a fost găsită, pagina nu există,
  oldal nem található, σελίδα δεν βρέθηκε, sayfa bulunamadı, страница не найдена, страница не существует,
  сторінку не знайдено, сторінка не знайдена, pàgina no trobada, no s'ha trobat la pàgina`);
/** Too common in prose to count unless they are the whole heading. */
const BARE = /^(?:(?:oops|error|http) )?(?:404|410|not found|nothing found|nicht gefunden|introuvable|no encontrado)$/;
const FILLER = phrases(`404, oops, whoops, sorry, error, ups, oups, hmm, uh oh, we, we're, the, this, that, you, are,
  you're, were, page, but, die, diese, leider, la, cette, esta, az, η, it, looks, like, requested`);
const SHORT_PAGE = 500;

function saysGone(heading: string): boolean {
  const words = fold(heading);
  if (BARE.test(words)) return true;
  if (!GONE.test(words)) return false;
  // A headline about missing pages has a subject of its own; an error page says little else.
  return (
    words
      .replace(GONE, '')
      .split(' ')
      .filter(word => word && !FILLER.test(word)).length <= 1
  );
}

/** The words with which a page says that it is missing, or null. An article that mentions them is not missing. */
export function goneWording(page: Page): string | null {
  const {$} = page;
  const text = mainText(page);
  const firstTwo = (elements: readonly PageElement[]): string[] =>
    elements.slice(0, 2).map(node => squash($(node).text()));
  const isUnlinked = (element: PageElement): boolean => !descendants(element).some(({name}) => name === 'a');
  const headings = [...pageTitle(page).split(/\s[|–—·•»-]\s|::/), ...firstTwo(named(page, 'h1'))];
  if (text.length < 4 * SHORT_PAGE) headings.push(...firstTwo(named(page, 'h2').filter(isUnlinked)));
  const heading = headings.find(saysGone);
  if (heading) return heading.trim();
  if (text.length > SHORT_PAGE || $('article a[href], article time').length > 1) return null;
  return text.split('\n').find(line => GONE.test(fold(line))) ?? null;
}

/** An address beside `url` that cannot exist. It is always the same, so previews and receipts are stable. */
export function nonsenseUrl(address: string): string {
  const url = new URL(address);
  const token = createHash('sha256').update(url.host).digest('hex').slice(0, 10);
  const folder = url.pathname.replace(/\/+$/, '').replace(/[^/]*$/, '') || '/';
  return `${url.origin}${folder}no-such-page-${token}`;
}

const wordsOf = oncePer((page: Page) => fold(`${pageTitle(page)} ${mainText(page)}`).split(' '));

function wordsWithout(page: Page, echoes: Set<string>): string[] {
  return wordsOf(page).filter(word => word && !echoes.has(word));
}

const pairs = (words: string[]): Set<string> => new Set(words.map((word, at) => `${word} ${words[at + 1] ?? ''}`));

/** True when two pages say the same, apart from echoing the paths they were asked for. */
export function isSamePage(a: Page, b: Page): boolean {
  const echoes = new Set([a, b].flatMap(page => fold(decoded(page.address)).split(' ')));
  const [first, second] = [pairs(wordsWithout(a, echoes)), pairs(wordsWithout(b, echoes))];
  const shared = first.intersection(second).size;
  return shared >= 0.9 * (first.size + second.size - shared);
}
