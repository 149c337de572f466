import {metaValues, schemaWorks} from '../reader/metadata.ts';
import {fold, phrases} from '../words.ts';
import {type Evidence, proseIn, saying, sayingOnly} from './evidence.ts';
import {quote} from './quote.ts';

const WALL = phrases(`subscribe to continue, subscribe to read, subscribe to keep reading, subscribe to unlock,
  subscribe now to continue, subscribe now to read, subscribe for full access, subscribe to access, subscribers only,
  subscriber only, for paid subscribers, for paying subscribers, only available to subscribers, exclusive to subscribers,
  available only to subscribers, reserved for subscribers, subscription required, requires a subscription,
  subscription is required, preview of subscription content, member-only story, content is for members,
  article is for members, post is for members, for paid members, content is restricted, sign in to continue,
  sign in to read, log in to continue, log in to read, login to continue, login to read, sign up to read,
  sign up to continue, register to continue, register to read, register to access, account to continue reading,
  account to read, to continue reading please, to continue reading this, to continue reading subscribe,
  to read the full story subscribe, to read the full article please, to read the rest of this, unlock this article,
  unlock this story, continue reading with a, keep reading with a, reached your limit of, free article limit,
  reached your article limit, read all your free, purchase this article, buy this article, rent this article,
  get full access to this article, access through your institution, do not currently have access to this,
  must be logged in to view, must be logged in to read, logged in to view this, content is password protected,
  nur für abonnent*, exklusiv für abonnent*, weiterlesen mit, jetzt weiterlesen, um weiterzulesen, diesen artikel lesen,
  artikel freischalten, sie können den artikel leider nicht, kostenpflichtiger inhalt, um diesen artikel zu lesen,
  réservé aux abonné*, réservée aux abonné*, réservé à nos abonné*, abonnez-vous pour lire, pour lire la suite,
  de cet article à lire, connectez-vous pour lire, exclusivo para suscriptores, solo para suscriptores,
  suscríbete para seguir, para seguir leyendo, para continuar leyendo, riservato agli abbonati, abbonati per leggere,
  per continuare a leggere, exclusivo para assinantes, para continuar a ler, para continuar lendo, alleen voor abonnees,
  exclusief voor abonnees, om verder te lezen, endast för prenumeranter, för att läsa vidare, kun for abonnenter,
  for at læse videre, for å lese videre, vain tilaajille, tylko dla prenumeratorów, aby czytać dalej,
  pouze pro předplatitele, только для подписчиков`);
/** Also found in the banners of free pages, so these count only beside very little prose. */
const HINT = phrases(`already a subscriber, already subscribed, already have a subscription,
  bereits abonnent*, schon abonnent*, sie haben bereits ein abo, déjà abonné*, ya eres suscriptor*, già abbonato,
  já é assinante, al abonnee, redan prenumerant, allerede abonnent`);
const SIGN_IN = phrases(`sign in, signin, log in, login, log on, sign up, sign on, please log in, please sign in,
  login required, sign in to your account, log in to your account, authentication required, anmelden, anmeldung,
  einloggen, connexion, se connecter, identifiez-vous, iniciar sesión, inicia sesión, accedi, entrar, inloggen,
  logga in, log ind, logg inn, kirjaudu, zaloguj się, logowanie, přihlášení, вход, войти`);
const SIGN_IN_PATH = /\/(?:log-?in|sign[-_]?in|sso|authwall|servicelogin|wp-login)(?:[/.]|$)/i;
/** Containers of Piano, Poool, Laterpay, Steady, Memberful, Ghost, WordPress plugins and home-made walls. */
const WALL_NAME =
  /(?<!no-?|non-|not-)(?:pay|reg|registration|subscriber|subscription)[-_]?wall|poool-widget|piano-(?:offer|inline)|tp-container-inner|laterpay|gh-post-upgrade-cta|pmpro_content_message|mepr-unauthorized|rcp_restricted|wc-memberships-restriction|(?:locked|gated|premium|subscriber)[-_](?:content|article)|post-password-form/i;

/** The most prose that a teaser has, by how sure the other evidence is. A metered page that gave its text is open. */
const TEASER = {cutAndFlag: 600, cut: 350, flag: 250, markup: 130};

export function paywallReason(evidence: Evidence): string | null {
  const {page, article, lines, ownLines, proseWords} = evidence;
  const isFlagged =
    [...schemaWorks(page).map(work => work.isAccessibleForFree), ...metaValues(page, 'isaccessibleforfree')].some(
      value => /false/i.test(String(value)),
    ) || metaValues(page, 'article:content_tier').includes('locked');

  const paragraphs = article.text.split('\n');
  // A notice after the opening cuts the text off. One above it may be a banner that every page carries.
  const opening = lines.indexOf(paragraphs.find(line => proseIn([line]) && !WALL.test(fold(line))) ?? '');
  const cut = saying(lines.slice(opening + 1).filter(isNotice), WALL);
  const words = cut ?? saying(lines.filter(isNotice), WALL);
  // The offer under a wall can be longer than the teaser above it.
  const wallAt = paragraphs.findLastIndex(line => isNotice(line) && WALL.test(fold(line)));
  const teaser = proseIn(paragraphs.slice(0, Math.max(wallAt, 0))) || proseWords;
  const mostWhenCut = isFlagged ? TEASER.cutAndFlag : TEASER.cut;
  if (words && teaser < (cut ? mostWhenCut : TEASER.flag)) {
    return `The text stops at a paywall or sign-in: ${quote(words)}.`;
  }
  if (isFlagged && proseWords < TEASER.flag) return 'The page marks itself as not free, and gives only its opening.';
  if (proseWords >= TEASER.markup || !article.words) return null;
  const hint = saying(ownLines, HINT);
  if (hint) return `Only the opening is given: ${quote(hint)}.`;
  const containers = page.$('body [class], body [id]').toArray();
  const hasWall = containers.some(({attribs}) => WALL_NAME.test(`${attribs.id} ${attribs.class}`));
  return hasWall ? 'The page has a paywall, and gives only its opening.' : null;
}

/** A wall's notice is short. A long paragraph with the same words is the article talking. */
const isNotice = (line: string): boolean => line.length < 300;

/** True for a page that is a sign-in form and little else. */
export function isSignInPage({page, headings, ownWords, proseWords}: Evidence): boolean {
  if (proseWords >= TEASER.markup) return false;
  if (SIGN_IN_PATH.test(new URL(page.address).pathname) || sayingOnly(headings.slice(0, 2), SIGN_IN)) return true;
  return page.$('input[type=password]').length > 0 && ownWords < TEASER.markup && Boolean(saying(headings, SIGN_IN));
}
