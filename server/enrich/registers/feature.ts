import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {
  listRegisters,
  loadRegister,
  pickMatch,
  previewRegister,
  readEntry,
  removeRegister,
  searchRegister,
  stopLoading,
} from '../../../zero-schema/enrich/registers/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {requireRole} from '../../core/http/context.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {implement} from '../../core/verbs/handler.ts';
import {askRegister} from './answer-fire.ts';
import {entry, pick, search} from './by-hand.ts';
import {appendTo, getFile, newFile} from './files.ts';
import {previewFile} from './guess-layout.ts';
import {clearRetired, loadEdition} from './load-edition.ts';
import {registerOffers} from './offers.ts';
import {getRegister, getRegisters, giveUpLoading, remove, startLoading} from './registers.ts';
import {addSampleRegister} from './sample-register.ts';

const forgetFiles = defineTask({
  name: 'forget-register-files',
  schedule: '23 * * * *',
  async run(_, {services: {sql}}) {
    await sql`
      delete from register_file_parts where file_id in (
        select file_id from register_file_parts group by file_id having max(created_at) < now() - interval '1 day')`;
  },
});

export const registers: Feature = {
  tasks: [loadEdition, clearRetired, forgetFiles],
  fireHooks: {
    answer: ({fire}, {services}) => (fire.connector === 'register' ? askRegister(services, fire) : undefined),
  },
  fillOffers: registerOffers,
  sampleCreated: addSampleRegister,
  routes(app) {
    app.post('/register-files', async c => {
      requireRole(c, 'editor');
      const {name = '', fileId, start} = c.req.query();
      const {workspaceId} = c.var.actor;
      const bytes = Buffer.from(await c.req.arrayBuffer());
      const {id, size} = await c.var.services.sql.begin(async sql => {
        if (!fileId) return appendTo(sql, workspaceId, newFile(name), bytes);
        await sql`select pg_advisory_xact_lock(hashtext(${fileId}))`;
        const file = await getFile(sql, workspaceId, fileId);
        if (Number(start) !== file.size) throw new Refusal('conflict', `The next part must have start=${file.size}.`);
        return appendTo(sql, workspaceId, file, bytes);
      });
      return c.json({fileId: id, size});
    });
  },
  handlers: [
    implement(listRegisters, async ({sql, actor}) => ({registers: await getRegisters(sql, actor.workspaceId)})),
    implement(previewRegister, async ({sql, actor: {workspaceId}}, {fileId, registerId, encoding}) => {
      const earlier = registerId ? await getRegister(sql, workspaceId, registerId) : undefined;
      return previewFile(sql, await getFile(sql, workspaceId, fileId), earlier?.edition?.layout, encoding);
    }),
    implement(loadRegister, startLoading),
    implement(stopLoading, giveUpLoading),
    implement(removeRegister, remove),
    implement(searchRegister, search),
    implement(readEntry, entry),
    implement(pickMatch, pick),
  ],
};
