import {availableParallelism} from 'node:os';
import type {Worker} from 'node:worker_threads';
import {crc32} from 'node:zlib';
import type {HttpReply, Reply} from '../../../connectors/connector.ts';
import type {SlowConversation} from '../../../connectors/http/converse.ts';
import type {Wording} from '../../../connectors/pages/changes/read-wording.ts';
import type {Marking} from '../../../connectors/pages/mark-quote.ts';
import {judgePage} from '../../../connectors/pages/verdicts/judge-page.ts';
import type {Judgement, PageCheck} from '../../../connectors/pages/verdicts/verdict.ts';
import {failure} from '../../../connectors/providers/shared/failure.ts';
import type {MarkedText} from '../../../zero-schema/enrich/evidence/verbs.ts';
import {OverBudget, PageThread} from './page-thread.ts';
import type {Start} from './thread.ts';

/** A reply larger than this is read in a thread apart, so that ordinary pages never wait for it. */
const HEAVY_BYTES = 1_500_000;

const heavy = new PageThread({memoryMb: 300, ms: 30_000});
const ordinary = Array.from(
  {length: Math.max(1, Math.min(3, availableParallelism() - 1))},
  () => new PageThread({memoryMb: 600, ms: 15_000}),
);

const isHeavy = (reply: Reply): boolean => reply.ok && reply.body.length > HEAVY_BYTES;

/** A site keeps to one thread, which remembers the pages that it has just parsed. */
const threadFor = (site: string, replies: readonly Reply[]): PageThread =>
  (replies.some(isHeavy) ? undefined : ordinary[crc32(site) % ordinary.length]) ?? heavy;

let lastId = 0;

/** A connector's conversation, held off the main thread. */
export async function* converseApart(start: Start): SlowConversation {
  const id = ++lastId;
  const replies: Reply[] = [];
  let home: {thread: PageThread; worker: Worker} | undefined;
  const leave = (): void => void home?.thread.call('forget', () => [id]).catch(() => {});
  try {
    for (;;) {
      const thread = threadFor(start.input.website ?? start.input.name, replies);
      if (thread !== home?.thread) leave();
      const step = await thread.call('converse', worker => {
        const isKnown = worker === home?.worker;
        home = {thread, worker};
        return isKnown ? [id, replies.slice(-1)] : [id, replies, start];
      });
      if (step.done) {
        home = undefined;
        return step.value;
      }
      replies.push(yield step.value);
    }
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return failure(
      'too-large',
      `The page could not be read. ${error.message}`,
      'Open the page, and type what it says.',
    );
  } finally {
    leave();
  }
}

export async function judgeApart(check: PageCheck): Promise<Judgement> {
  try {
    return await threadFor(check.url, [check.reply]).call('judge', () => [check]);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return judgePage({
      ...check,
      reply: {ok: false, cause: 'too-large', message: `The page could not be read. ${error.message}`},
    });
  }
}

export async function wordingApart(url: string, reply: Reply): Promise<Wording> {
  try {
    return await threadFor(url, [reply]).call('wording', () => [url, reply]);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return {ok: false, reason: `The page could not be read. ${error.message}`};
  }
}

/** Call it only for a page that has been read within the budget. */
export const saysApart = (reply: HttpReply, quotes: string[]): Promise<boolean[]> =>
  threadFor(reply.url, [reply]).call('says', () => [reply, quotes]);
export const markApart = (marking: Marking): Promise<MarkedText> =>
  threadFor(marking.reply.url, [{...marking.reply, ok: true, status: 200}]).call('mark', () => [marking]);
