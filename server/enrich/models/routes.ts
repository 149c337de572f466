import type {Hono} from 'hono';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {AppEnv} from '../../core/http/context.ts';
import {askModel, findModel} from './ask.ts';

export function modelRoutes(app: Hono<AppEnv>): void {
  // Not a verb: a verb's transaction would stay open while a local model loads.
  app.post('/models/test', async c => {
    const {services, actor} = c.var;
    if (actor.role !== 'owner') throw new Refusal('forbidden', 'Only an owner can test the model.');
    const model = await inTransaction(services, work => findModel(work, actor.workspaceId));
    if (!model) throw new Refusal('conflict', 'Save an address and at least one model first.');
    const messages = [{role: 'user', content: 'Reply with the word OK.'}] as const;
    const errand = {purpose: 'test', userId: actor.userId} as const;
    const answer = await askModel(services, model, {messages, maxTokens: 512, errand, signal: c.req.raw.signal});
    if (!answer.ok) throw new Refusal('conflict', answer.message);
    return c.json({modelId: answer.modelId, text: answer.text.slice(0, 200)});
  });
}
