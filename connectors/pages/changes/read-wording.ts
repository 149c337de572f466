import type {Passage} from '../../../zero-schema/review/updates/passages.ts';
import type {Reply} from '../../connector.ts';
import {clip, loadPage} from '../load-page.ts';
import {kindOf} from '../reader/document-kind.ts';
import {judgePage} from '../verdicts/judge-page.ts';
import {changedPassages} from './compare.ts';
import {sentencesOf, wordingOf} from './wording.ts';

export type Wording = {ok: true; title: string; sentences: string[]} | {ok: false; reason: string; isShell?: boolean};

/** A page that keeps less than this share of its text, and little at that, has been replaced by a notice. */
const REMNANT = {share: 0.1, letters: 600};

export async function readWording(url: string, reply: Reply): Promise<Wording> {
  const {verdict, reason, title, text, isShell} = await judgePage({url, reply});
  if (!reply.ok || isShell || !['verified-accessible', 'thin'].includes(verdict)) return {ok: false, reason, isShell};
  const sentences = kindOf(reply) === 'html' ? wordingOf(loadPage(reply)) : text.split('\n').flatMap(sentencesOf);
  return sentences.length > 0
    ? {ok: true, title: title ?? '', sentences}
    : {ok: false, reason: 'The page has no text.'};
}

export type Comparison = {outcome: 'changed' | 'same'; passages: Passage[]} | {outcome: 'unreadable'; reason: string};

export function compareWordings(before: Wording, after: Wording): Comparison {
  if (!after.ok) return {outcome: 'unreadable', reason: after.reason};
  if (!before.ok) return {outcome: 'unreadable', reason: before.reason};
  // This catches the block pages and outages that no rule knows by their words.
  const [was, is] = [before.sentences.join(' ').length, after.sentences.join(' ').length];
  if (is < Math.min(REMNANT.letters, was * REMNANT.share)) {
    return {
      outcome: 'unreadable',
      reason: `Only a short notice stands in the page’s place: “${clip(after.sentences.join(' '), 120)}”`,
    };
  }
  const passages = changedPassages(before.sentences, after.sentences);
  return {outcome: passages.length > 0 ? 'changed' : 'same', passages};
}
