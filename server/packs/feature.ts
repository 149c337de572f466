import {UNTRIED} from '../../zero-schema/fires/pulse-state.ts';
import {subjectOf} from '../../zero-schema/fires/templates.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import {previewPack} from '../../zero-schema/packs/verbs.ts';
import {getColumns, getRecord, getSheet} from '../../zero-schema/sheets/lookups.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {getSetup} from '../connectors/accounts.ts';
import type {Feature} from '../feature.ts';
import {previewPlan} from '../fires/preview.ts';
import {implement} from '../verbs/handler.ts';

export const packs: Feature = {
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
