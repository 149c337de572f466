import type {ReactNode} from 'react';
import {request, saveDownload} from '../../core/sync/api.ts';
import {Button} from '../../core/widgets/button.tsx';

type Format = 'docx' | 'md';

export const saveDigest = async (digestId: string, format: Format): Promise<void> =>
  saveDownload(await request(`/digests/${digestId}/${format}`));

export function SaveButtons({disabled, onSave}: {disabled: boolean; onSave(format: Format): unknown}): ReactNode {
  return (
    <div className="row">
      <Button disabled={disabled} onClick={() => onSave('docx')}>
        Save as Word
      </Button>
      <Button disabled={disabled} onClick={() => onSave('md')}>
        Save as Markdown
      </Button>
    </div>
  );
}
