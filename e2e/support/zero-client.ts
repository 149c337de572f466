import type {Page} from '@playwright/test';
import {defineMutator, defineMutators, mustGetMutator, Zero} from '@rocicorp/zero';
import {WebSocket} from 'ws';
import {randomId} from '../../zero-schema/core/ids.ts';
import {schema} from '../../zero-schema/schema.ts';
import {VERBS} from '../../zero-schema/verbs.ts';

/** A Zero client with this page's login that checks nothing itself, so every refusal is the server's. */
export async function uncheckedZero(page: Page) {
  const origin = process.env.WINNOW_URL ?? '';
  const cookie = (await page.context().cookies()).map(({name, value}) => `${name}=${value}`).join('; ');
  const {identity} = await (await page.request.get('/api/session')).json();
  const nameOf = (verb: string) => verb.replaceAll('.', '/');
  const mutators = defineMutators(
    Object.fromEntries(VERBS.map(({name}) => [nameOf(name), defineMutator(async () => {})])),
  );
  globalThis.WebSocket = class extends WebSocket {
    constructor(url: string, protocols: string) {
      super(url, protocols, {headers: {cookie, origin}});
    }
  };
  const zero = new Zero({
    schema,
    mutators,
    userID: identity.userId,
    context: identity,
    cacheURL: `${origin}/zero`,
    kvStore: 'mem',
    logSink: {log() {}},
  });
  await new Promise(connected => zero.connection.state.subscribe(({name}) => name === 'connected' && connected(null)));
  return {
    close: () => zero.close(),
    async call(verb: string, args: unknown): Promise<string> {
      const outcome = await zero.mutate(
        mustGetMutator(mutators, nameOf(verb))({args, eventId: randomId(), at: Date.now()}),
      ).server;
      return outcome.type === 'success' ? 'ok' : (outcome.error.details?.code ?? outcome.error.message);
    },
  };
}
