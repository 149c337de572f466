import type {Feature} from '../feature.ts';
import {readJson} from '../http/context.ts';
import {dispatchAlone} from './dispatch.ts';

/** The app's way to verbs that do not travel through Zero: reads, and those that hold a secret. */
export const verbs: Feature = {
  routes(app) {
    app.post('/verbs/:name', async c => {
      const result = await dispatchAlone(c.var.services, c.var.actor, {
        name: c.req.param('name'),
        args: await readJson(c),
      });
      return c.body(JSON.stringify({result}), 200, {'content-type': 'application/json'});
    });
  },
};
