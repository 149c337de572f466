import {type RowOf, zql} from '../../../zero-schema/schema.ts';
import type {Work} from '../../core/database/transaction.ts';

export const findModelSettings = ({tx}: Work, workspaceId: string): Promise<RowOf<'modelSettings'> | undefined> =>
  tx.run(zql.modelSettings.where('workspaceId', workspaceId).one());

/** The workspace's settings, as the model connector reads them. */
export async function modelParams(work: Work, workspaceId: string): Promise<Record<string, string>> {
  const settings = await findModelSettings(work, workspaceId);
  return {protocol: settings?.protocol ?? '', models: JSON.stringify(settings?.models ?? [])};
}
