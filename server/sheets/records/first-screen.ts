import type {Hono} from 'hono';
import * as v from 'valibot';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {type FirstScreen, firstScreenPath} from '../../../zero-schema/sheets/records/first-screen.ts';
import {SCREEN_ROWS} from '../../../zero-schema/sheets/records/window.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import type {AppEnv} from '../../core/http/context.ts';
import {readRows} from '../window/read-rows.ts';

const Asked = v.object({sheet: Id});

/** It runs the page's own queries, so it can show nothing that sync would not. */
async function readFirstScreen({tx, sql}: Work, ctx: Identity, sheetId: string): Promise<FirstScreen | null> {
  const [sheet, columns, packs, accounts, top] = await Promise.all([
    tx.run(queries.sheets.all.fn({ctx, args: undefined}).where('id', sheetId).one()),
    tx.run(queries.sheets.columns.fn({ctx, args: {sheetId}})),
    tx.run(queries.fires.packs.fn({ctx, args: undefined})),
    tx.run(queries.fires.accounts.fn({ctx, args: undefined})),
    sql<{id: string}[]>`
      select id from records where sheet_id = ${sheetId} and archived_at is null
      order by position, id limit ${SCREEN_ROWS}`,
  ]);
  if (!sheet) return null;
  return {
    sheet,
    columns,
    packs,
    accounts,
    rows: await readRows(
      sql,
      sheetId,
      top.map(({id}) => id),
    ),
  };
}

export function firstScreenRoute(api: Hono<AppEnv>): void {
  api.get('/first-screen', async c => {
    const {services, actor} = c.var;
    const {sheet} = parseArgs(Asked, c.req.query());
    return c.json(
      await inTransaction(services, work => readFirstScreen(work, {...actor, userId: actor.userId ?? ''}, sheet)),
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
