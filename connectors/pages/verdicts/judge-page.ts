import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {HttpReply} from '../../connector.ts';
import {loadPage} from '../load-page.ts';
import {type Article, countWords, UnreadableError} from '../reader/article.ts';
import {kindOf} from '../reader/document-kind.ts';
import {titlesOf} from '../reader/html.ts';
import {readArticle} from '../reader/read-article.ts';
import {isSamePage} from '../soft-404.ts';
import {botWallReason, outageWording, throttleWording} from './bot-wall.ts';
import {goneReason, isHomepage, parkedReason} from './dead.ts';
import {type Evidence, signsOf} from './evidence.ts';
import {isSignInPage, paywallReason} from './gated.ts';
import {placeholderReason} from './placeholder.ts';
import {quote} from './quote.ts';
import {matchesClaim, type Naming} from './title-match.ts';
import {ruleOnFailure, ruleOnStatus} from './transport.ts';
import type {Judgement, PageCheck, Ruling} from './verdict.ts';

type Answered = PageCheck & {reply: HttpReply};

/** A page is thin when both its article and all its own text fall short. */
const THIN = {articleWords: 70, ownWords: 150};
/** With fewer words than this, a page is an empty shell: it can be compared with nothing. */
const SHELL_WORDS = 25;
const PDF_OPENING = 1200;

/** Decides what a cited address turned out to be, from the reply alone. It does no I/O. */
export async function judgePage(check: PageCheck): Promise<Judgement> {
  const placeholder = placeholderReason(check.url);
  if (placeholder) return judged({verdict: 'dead', reason: placeholder});
  const {reply} = check;
  if (!reply.ok) return judged(ruleOnFailure(reply));
  const byStatus = ruleOnStatus(reply);
  // These three are sent by paywalls and by bot walls alike.
  if (byStatus && ![401, 402, 403].includes(reply.status)) return judged(byStatus);
  if (kindOf(reply) !== 'html') return byStatus ? judged(byStatus) : judgeDocument({...check, reply});

  const page = loadPage(reply);
  const article = await readArticle(reply, page);
  const evidence = {...signsOf(page, article.text), article};
  const wall = ruleOnWall(evidence);
  if (wall) return judged(wall);
  const paywall = paywallReason(evidence);
  if (byStatus && !paywall) return judged(byStatus);
  const dead = deadReason({...check, reply}, evidence);
  if (dead) return judged({verdict: 'dead', reason: dead});
  if (isSignInPage(evidence))
    return judged({verdict: 'verified-gated', reason: 'The address leads to a sign-in page.'});
  if (!paywall && answersAnything({...check, reply}, evidence)) {
    return judged({verdict: 'dead', reason: 'The site gives this same page for an address that cannot exist.'});
  }
  return judged(ruleOnContent(check, evidence, paywall), evidence.article);
}

/**
 * Whether to fetch `nonsenseUrl(reply.url)` and judge again with it. A page that bears its claimed title, a homepage
 * and a document need no second request.
 */
export function needsNonsenseCheck({url, claimedTitle, reply, nonsenseReply}: PageCheck, first: Judgement): boolean {
  if (nonsenseReply || !reply.ok || kindOf(reply) !== 'html' || isHomepage(url)) return false;
  if (first.verdict === 'verified-accessible') return !claimedTitle?.trim();
  return first.verdict === 'title-swapped' || (first.verdict === 'thin' && countWords(first.text) > 0);
}

function judged(ruling: Ruling, article?: Article): Judgement {
  return {
    ...ruling,
    title: article?.title || null,
    publishedAt: article?.publishedAt ?? null,
    publisher: article?.publisher ?? null,
    description: article?.description || null,
    text: article?.text ?? '',
  };
}

function ruleOnWall(evidence: Evidence): Ruling | null {
  const throttle = throttleWording(evidence);
  if (throttle) return {verdict: 'unchecked', cause: 'throttled', reason: `The site says ${quote(throttle)}.`};
  const wall = botWallReason(evidence);
  if (wall) return {verdict: 'unchecked', cause: 'blocked', reason: wall};
  const outage = outageWording(evidence);
  return outage ? {verdict: 'unchecked', cause: 'service-down', reason: `The site says ${quote(outage)}.`} : null;
}

function deadReason({url, claimedTitle, reply}: Answered, evidence: Evidence): string | null {
  const said = parkedReason(evidence) ?? goneReason(evidence);
  if (said || isHomepage(url) || !isHomepage(reply.url) || isSignInPage(evidence)) return said;
  // A short link, or a report that moved to a site of its own, can rightly end on a homepage.
  const hasMoved = urlKey(new URL(url).origin) !== urlKey(new URL(reply.url).origin);
  if (hasMoved && claimedTitle && matchesClaim(claimedTitle, namingOf(evidence))) return null;
  return `The address redirects to the homepage, ${reply.url}.`;
}

function answersAnything({url, nonsenseReply}: Answered, {page, article}: Evidence): boolean {
  if (!nonsenseReply?.ok || nonsenseReply.status >= 300 || kindOf(nonsenseReply) !== 'html') return false;
  // A site may send every unknown address to one real page, and an app's shell is the same at every address.
  const isFallback = urlKey(nonsenseReply.url) === urlKey(url) || isHomepage(url);
  const isShell = article.words < SHELL_WORDS && page.$('script').length > 0;
  return !isFallback && !isShell && isSamePage(page, loadPage(nonsenseReply));
}

const namingOf = ({page, article}: Evidence): Naming => ({
  titles: [article.title, ...titlesOf(page)],
  site: `${article.publisher} ${new URL(page.address).hostname}`,
  opening: article.text.split('\n\n', 3).filter(line => line.length < 200),
});

const swapped = (claimed: string, {title}: Article): Ruling => ({
  verdict: 'title-swapped',
  reason: `It was cited as ${quote(claimed)}, but it is ${quote(title)}.`,
});

function ruleOnContent({claimedTitle}: PageCheck, evidence: Evidence, paywall: string | null): Ruling {
  const {article, ownWords, page} = evidence;
  const isShell = Math.max(article.words, ownWords) < SHELL_WORDS;
  if (claimedTitle && !isShell && !matchesClaim(claimedTitle, namingOf(evidence)))
    return swapped(claimedTitle, article);
  if (paywall) return {verdict: 'verified-gated', reason: paywall};
  if (isShell && page.$('script').length) {
    return {verdict: 'thin', reason: 'The page is an empty shell that needs a browser to fill it.', isShell: true};
  }
  const isThin = article.words < THIN.articleWords && ownWords < THIN.ownWords;
  if (isThin) return {verdict: 'thin', reason: `The page has only ${counted(article.words, 'word')} of text.`};
  return {verdict: 'verified-accessible', reason: `The page is open, with ${counted(article.words, 'word')} of text.`};
}

async function judgeDocument({claimedTitle, reply}: Answered): Promise<Judgement> {
  if (!kindOf(reply)) {
    const reason = `The file is there, but Winnow reads no text from ${reply.headers['content-type']}.`;
    return judged({verdict: 'verified-accessible', reason});
  }
  const article = await readArticle(reply).catch(error => {
    if (error instanceof UnreadableError) return error;
    throw error;
  });
  if (article instanceof UnreadableError) {
    const isLocked = article.cause instanceof Error && article.cause.name === 'PasswordException';
    if (isLocked) return judged({verdict: 'verified-gated', reason: 'The PDF needs a password.'});
    return judged({verdict: 'unchecked', cause: 'unreadable', reason: article.message});
  }
  const {kind, words, text, title} = article;
  const naming = {titles: [title], site: '', opening: [text.slice(0, PDF_OPENING)]};
  if (claimedTitle && words >= SHELL_WORDS && !matchesClaim(claimedTitle, naming)) {
    return judged(swapped(claimedTitle, article), article);
  }
  const verdict = kind === 'text' && words < THIN.articleWords ? 'thin' : 'verified-accessible';
  const what = kind === 'pdf' ? 'A PDF' : 'Plain text';
  return judged(
    {verdict, reason: `${what} with ${counted(words, 'word')}${words ? '' : ' that can be read'}.`},
    article,
  );
}
