import type {ReactNode} from 'react';
import {useFeatures} from '../../core/shell/feature.tsx';

/** A fire's receipt, drawn by the feature that knows fires. */
export function Receipt({fireId}: {fireId: string}): ReactNode {
  const Shown = useFeatures().find(feature => feature.Receipt)?.Receipt;
  return Shown && <Shown fireId={fireId} />;
}
