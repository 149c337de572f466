import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import {createSample} from '../../zero-schema/imports/verbs.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Problem} from '../ui/field.tsx';
import {useTask} from '../ui/use-task.ts';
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
