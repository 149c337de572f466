import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import {createSample} from '../../../zero-schema/sheets/import/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {DropZone, type Upload} from './drop-zone.tsx';
import {ImportDialog} from './import-dialog.tsx';

export function NewSheet(): ReactNode {
  const [upload, setUpload] = useState<Upload>();
  const [, navigate] = useLocation();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const openSample = async (): Promise<void> => navigate(`/sheets/${(await call(createSample, {})).sheetId}`);
  return (
    <>
      <DropZone onUpload={setUpload}>
        <Button
          disabled={busy}
          title="Invented organisations. Works with no internet."
          onClick={() => attempt(openSample)}
        >
          Try the sample
        </Button>
      </DropZone>
      <Problem>{problem}</Problem>
      {upload && <ImportDialog upload={upload} onClose={() => setUpload(undefined)} />}
    </>
  );
}
