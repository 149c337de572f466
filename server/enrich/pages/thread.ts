// Strangers' pages are parsed here, off the main thread, where one that takes too much costs only itself.

import {parentPort} from 'node:worker_threads';
import type {ConnectorInput, Conversation, HttpReply, Reply} from '../../../connectors/connector.ts';
import {advance, type NextStep} from '../../../connectors/http/converse.ts';
import {readWording, type Wording} from '../../../connectors/pages/changes/read-wording.ts';
import {pageSays} from '../../../connectors/pages/find-quote.ts';
import type {Marking} from '../../../connectors/pages/mark-quote.ts';
import {markQuote} from '../../../connectors/pages/mark-quote.ts';
import {kindOf} from '../../../connectors/pages/reader/document-kind.ts';
import {readArticle} from '../../../connectors/pages/reader/read-article.ts';
import {judgePage} from '../../../connectors/pages/verdicts/judge-page.ts';
import type {Judgement, PageCheck} from '../../../connectors/pages/verdicts/verdict.ts';
import {CONNECTORS} from '../../../connectors/registry.ts';
import type {ConnectorId} from '../../../zero-schema/catalogue.ts';
import type {MarkedText} from '../../../zero-schema/enrich/evidence/verbs.ts';

export type Start = {connector: ConnectorId; input: ConnectorInput};

/** A conversation is pure, so `start` and all its replies bring it to the same point in any thread. */
type Calls = {
  converse(id: number, replies: Reply[], start?: Start): Promise<NextStep>;
  forget(id: number): void;
  judge(check: PageCheck): Promise<Judgement>;
  wording(url: string, reply: Reply): Promise<Wording>;
  says(reply: HttpReply, quotes: string[]): Promise<boolean[]>;
  mark(marking: Marking): Promise<MarkedText>;
};

export type {Calls as ThreadCalls};
export type ThreadAnswer = {result: unknown} | {error: string};

const conversations = new Map<number, Conversation>();

async function withPdfText(reply: Reply): Promise<Reply> {
  if (!reply.ok || kindOf(reply) !== 'pdf') return reply;
  return {
    ...reply,
    pdfText: await readArticle(reply).then(
      ({text}) => text,
      () => undefined,
    ),
  };
}

const calls: Calls = {
  async converse(id, replies, start) {
    const conversation = start ? CONNECTORS[start.connector]?.converse(start.input) : conversations.get(id);
    if (!conversation) throw new Error(`There is no connector called ${start?.connector}.`);
    conversations.set(id, conversation);
    let step = start && advance(conversation);
    for (const reply of replies) step = advance(conversation, await withPdfText(reply));
    if (!step) throw new Error('A conversation goes on only with a reply.');
    if (step.done) conversations.delete(id);
    return step;
  },
  forget: id => void conversations.delete(id),
  judge: judgePage,
  wording: readWording,
  says: pageSays,
  mark: markQuote,
};

let last: Promise<unknown> = Promise.resolve();
// One call at a time and in order, so that the caller knows which one was to blame.
parentPort?.on('message', ({name, args}: {name: keyof Calls; args: never[]}) => {
  last = last
    .then(async () => parentPort?.postMessage({result: await (calls[name] as (...args: never[]) => unknown)(...args)}))
    .catch(error => parentPort?.postMessage({error: String(error)}));
});
parentPort?.postMessage('ready');
