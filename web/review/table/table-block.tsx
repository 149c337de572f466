import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {AllFields} from '../../enrich/fires/all-fields.tsx';
import {nextSuggestion, type PackCell} from '../../enrich/fires/next-suggestion.ts';
import {useBlockKeys} from '../../enrich/fires/use-block-keys.ts';
import {alone, InPack, usePackInHand} from '../../sheets/records/in-hand.tsx';
import type {BlockProps, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {entityPulseSurface} from '../entity-pulse/pulse-surface.ts';
import {promptSurface} from '../responses/prompt-surface.ts';
import {packSurface} from '../triage/pack-surface.ts';

/** A pack's open row and keys in the whole table are those that it has in focus. */
export const surfaceOf = ({sheet}: OpenSheet, pack: Pack): Surface =>
  [promptSurface, entityPulseSurface].find(({fits}) => fits(sheet, alone(pack))) ?? packSurface;

function FieldsBlock({row}: BlockProps): ReactNode {
  return (
    <div className="card table-fields" ref={useBlockKeys(row.id)}>
      <AllFields row={row} />
    </div>
  );
}

export function TableBlock({row, open}: BlockProps): ReactNode {
  const sheet = useSheet();
  const pack = usePackInHand();
  // Synced ahead, so that the key after this one does not wait.
  const [next, setNext] = useState<PackCell>();
  useEffect(() => {
    if (pack) nextSuggestion(sheet, {recordId: row.id, pack}).then(setNext, () => {});
  }, [sheet, row.id, pack]);
  useRow(next?.recordId);
  useQuery(next && queries.triage.findings({recordId: next.recordId, packKey: next.pack.key}));
  if (!pack) return <FieldsBlock row={row} open={open} />;
  const {Block} = surfaceOf(sheet, pack);
  return (
    <InPack pack={pack}>
      <Block key={pack.key} row={row} open={open} />
    </InPack>
  );
}
