import type {Feature} from '../feature.ts';
import {type AppContext, readJson} from '../http/context.ts';
import {type Call, dispatchInTransaction} from './dispatch.ts';

export async function answerVerb(c: AppContext, call: Call): Promise<Response> {
  const result = await dispatchInTransaction(c.var.services, c.var.actor, call);
  return c.body(JSON.stringify({result}), 200, {'content-type': 'application/json'});
}

/** The app's way to verbs that do not travel through Zero: reads, and those that hold a secret. */
export const verbs: Feature = {
  routes(app) {
    app.post('/verbs/:name', async c => answerVerb(c, {name: c.req.param('name'), args: await readJson(c)}));
  },
};
