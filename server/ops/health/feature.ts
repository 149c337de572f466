import type {Feature} from '../../core/feature.ts';
import {readinessChecks} from './checks.ts';

export const health: Feature = {
  openRoutes(app) {
    app.get('/api/ready', async c => {
      const {sql, settings} = c.var.services;
      const checks = await readinessChecks(sql, settings.WINNOW_ZERO_URL);
      // Anybody can ask this, so it says which part is down and keeps the cause for `winnow doctor`.
      const parts = Object.fromEntries(checks.map(({name, problem}) => [name, problem === null]));
      const ok = checks.every(({problem}) => problem === null);
      return c.json({ok, ...parts}, ok ? 200 : 503);
    });
  },
};
