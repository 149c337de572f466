import * as v from 'valibot';
import {defineVerb} from '../../core/verbs/verb.ts';
import {PROTOCOLS, PricedModelSchema} from './models.ts';

export const configureModels = defineVerb({
  name: 'model.configure',
  description:
    "Sets the protocol of the workspace's model server and its models with their prices, the default first. " +
    'The address and key are set with connector.configure, on the account "model".',
  role: 'owner',
  effect: 'change',
  args: v.object({
    protocol: v.picklist(PROTOCOLS),
    models: v.pipe(
      v.array(PricedModelSchema),
      v.maxLength(50),
      v.check(models => new Set(models.map(({id}) => id)).size === models.length, 'a model is listed twice'),
    ),
  }),
  async run({tx, actor: {workspaceId}, journal}, {protocol, models}) {
    await tx.mutate.modelSettings.upsert({id: workspaceId, workspaceId, protocol, models});
    journal.summary =
      models.length > 0 ? `set the models to ${models.map(({id}) => id).join(', ')}` : 'removed the models';
  },
});
