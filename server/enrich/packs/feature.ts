import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {previewPack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {DEFAULT_PACK} from '../../../zero-schema/packs.ts';
import {getColumns, getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {getSetup} from '../connectors/accounts.ts';
import {previewPlan} from '../fires/preview.ts';

export const packs: Feature = {
  async sampleCreated(scope, sheetId) {
    await attachPack(scope, sheetId, await getPack(scope, DEFAULT_PACK.key));
  },
  handlers: [
    implement(previewPack, async (scope, {pack, stepId, recordIds}) => {
      const records = await Promise.all(recordIds.map(id => getRecord(scope, id)));
      const step = pack.steps.find(({id}) => id === stepId);
      if (!step) throw new Refusal('invalid', `${pack.name} has no step called ${stepId}.`);
      return Promise.all(
        records.map(async record => {
          const sheet = await getSheet(scope, record.sheetId);
          const columns = await getColumns(scope, sheet.id);
          const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
          const plan = {sheet, pack, step, subject, state: UNTRIED, setup: await getSetup(scope, sheet)};
          const preview = await previewPlan(scope, plan);
          const {website} = subject;
          const warnings = [...preview.warnings];
          if (website.kind === 'invalid' && !preview.problem?.includes(website.why)) warnings.push(`${website.why}.`);
          return {...preview, warnings, recordId: record.id, name: subject.name};
        }),
      );
    }),
  ],
};
