import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useEffectEvent} from 'react';
import {attachBundle} from '../../../zero-schema/enrich/packs/verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

/** Choosing a pack gives the sheet its columns. It happens once a choice, so a column that is deleted stays deleted. */
export function AttachTargets(): null {
  const {sheet, bundle, isFocused, readOnly} = useSheet();
  const [columns, synced] = useQuery(queries.sheets.columns({sheetId: sheet.id}));
  const {act} = useVerbs();
  const attach = useEffectEvent((key: string) => {
    const lacking = bundle.packs.some(pack => !sheet.targets[pack.key] && !bindPack(pack, sheet, columns).target);
    if (lacking && sheet.kind === 'list') void act(attachBundle, {sheetId: sheet.id, bundleKey: key});
  });
  const canAttach = isFocused && readOnly === null && synced.type === 'complete';
  useEffect(() => {
    if (canAttach) attach(bundle.key);
  }, [canAttach, bundle.key]);
  return null;
}
