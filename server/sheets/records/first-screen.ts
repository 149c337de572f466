import type {Hono} from 'hono';
import * as v from 'valibot';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {type FirstScreen, firstScreenPath} from '../../../zero-schema/sheets/records/first-screen.ts';
import type {Tx} from '../../core/database/transaction.ts';
import type {AppEnv} from '../../core/http/context.ts';

const Asked = v.object({sheet: Id});

/** It runs the page's own queries, so it can show nothing that sync would not. */
async function readFirstScreen(tx: Tx, ctx: Identity, sheetId: string): Promise<FirstScreen | null> {
  const [sheet, columns, packs, accounts, rows] = await Promise.all([
    tx.run(queries.sheets.all.fn({ctx, args: undefined}).where('id', sheetId).one()),
    tx.run(queries.sheets.columns.fn({ctx, args: {sheetId}})),
    tx.run(queries.fires.packs.fn({ctx, args: undefined})),
    tx.run(queries.fires.accounts.fn({ctx, args: undefined})),
    tx.run(queries.sheets.firstStates.fn({ctx, args: {sheetId}})),
  ]);
  const records = rows.map(({states: _, ...record}) => record);
  return sheet ? {sheet, columns, packs, accounts, records, states: rows.flatMap(({states}) => states)} : null;
}

export function firstScreenRoute(api: Hono<AppEnv>): void {
  api.get('/first-screen', async c => {
    const {services, actor} = c.var;
    const {sheet} = parseArgs(Asked, c.req.query());
    return c.json(
      await services.db.transaction(tx => readFirstScreen(tx, {...actor, userId: actor.userId ?? ''}, sheet)),
    );
  });
}

/** Has the browser ask for what a sheet's page needs while it is still fetching the page's code. */
export function preloadFirstScreen(app: Hono<AppEnv>): void {
  app.use('/sheets/:sheetId/*', (c, next) => {
    const paths = ['/session', firstScreenPath(c.req.param('sheetId'))];
    c.header('link', paths.map(path => `</api${path}>; rel=preload; as=fetch; crossorigin`).join(', '));
    return next();
  });
}
