import type {Hono} from 'hono';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {type AppEnv, requireRole} from '../../core/http/context.ts';
import {checkSize, describeUpload, extendUpload, storeUpload} from './uploads.ts';

export function uploadRoutes(app: Hono<AppEnv>): void {
  app.post('/uploads', async c => {
    requireRole(c, 'editor');
    const {sql} = c.var.services;
    const {workspaceId} = c.var.actor;
    const {name = '', uploadId, start = ''} = c.req.query();
    checkSize(Number(c.req.header('content-length')));
    // Cancelled, the body would take the connection with it, and a refusal would never arrive.
    const bytes = c.req.raw.body?.values({preventCancel: true}) ?? [];
    if (!uploadId) return c.json({uploadId: await storeUpload(sql, workspaceId, name, bytes)});
    if (!/^\d{1,9}$/.test(start)) throw new Refusal('invalid', 'A further part must give the size so far as start.');
    await extendUpload(sql, {workspaceId, uploadId}, Number(start), bytes);
    return c.json({uploadId});
  });
  app.get('/uploads/:uploadId', async c => {
    requireRole(c, 'editor');
    const upload = {workspaceId: c.var.actor.workspaceId, uploadId: c.req.param('uploadId')};
    return c.json(await describeUpload(c.var.services.sql, upload));
  });
}
