import {type ReactNode, useEffect, useRef, useState} from 'react';
import type {DossierRequest} from '../../../zero-schema/review/organisation/dossier.ts';
import {post, saveDownload} from '../../core/sync/api.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {messageOf} from '../../core/widgets/format.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {DocumentFrame, ownTimeZone} from '../documents/document-frame.tsx';

type Request = Omit<DossierRequest, 'format'>;
type Preview = {html?: string; problem?: string; isCurrent: boolean};

function usePreview(path: string, request: Request): Preview {
  const question = JSON.stringify({...request, format: 'html'});
  const [answer, setAnswer] = useState<{question: string; html?: string; problem?: string}>();
  useEffect(() => {
    let current = true;
    post(path, JSON.parse(question))
      .then(response => response.text())
      .then(
        html => current && setAnswer({question, html}),
        error => current && setAnswer({question, html: '', problem: messageOf(error)}),
      );
    return () => {
      current = false;
    };
  }, [path, question]);
  return {...answer, isCurrent: answer?.question === question && !answer.problem};
}

/** For one organisation, or without `recordId` for those of the view. */
export function DossierDialog({recordId, onClose}: {recordId?: string; onClose(): void}): ReactNode {
  const {sheet, columns} = useSheet();
  const [{filter, sort}] = useViewState();
  const {busy, problem, attempt} = useTask();
  const frame = useRef<HTMLIFrameElement>(null);
  const [onlyId, setOnlyId] = useState(recordId);
  const [comments, setComments] = useState(false);
  const [withoutColumnIds, setWithout] = useState<string[]>([]);
  const path = `/sheets/${sheet.id}/dossier`;
  const rows = onlyId ? {filter: [{kind: 'records' as const, ids: [onlyId]}], sort: []} : {filter, sort};
  const request: Request = {...rows, comments, withoutColumnIds, timeZone: ownTimeZone()};
  const preview = usePreview(path, request);
  const save = (format: DossierRequest['format']) => () =>
    attempt(async () => saveDownload(await post(path, {...request, format})));
  const disabled = busy || !preview.isCurrent;
  return (
    <Dialog title="Dossier" width={960} onClose={onClose}>
      <div className="dossier">
        <div className="stack">
          {recordId && (
            <fieldset className="stack tight">
              <legend>Of</legend>
              <Choice type="radio" name="of" checked={!!onlyId} onChange={() => setOnlyId(recordId)}>
                This organisation
              </Choice>
              <Choice type="radio" name="of" checked={!onlyId} onChange={() => setOnlyId(undefined)}>
                Each one in the view
              </Choice>
            </fieldset>
          )}
          <fieldset className="stack tight">
            <legend>With</legend>
            <Choice checked={comments} onChange={({target}) => setComments(target.checked)}>
              Comments and notes
            </Choice>
            {columns
              .filter(({id, hidden}) => !hidden && id !== sheet.nameColumnId)
              .map(({id, name}) => (
                <Choice
                  key={id}
                  checked={!withoutColumnIds.includes(id)}
                  onChange={({target}) =>
                    setWithout(
                      target.checked ? withoutColumnIds.filter(each => each !== id) : [...withoutColumnIds, id],
                    )
                  }
                >
                  {name}
                </Choice>
              ))}
          </fieldset>
        </div>
        <DocumentFrame ref={frame} html={preview.html} />
      </div>
      <div className="row end">
        <div className="grow">
          <Problem>{problem ?? preview.problem}</Problem>
          {busy && <span className="muted">Writing the file…</span>}
        </div>
        <Button disabled={disabled} onClick={() => frame.current?.contentWindow?.print()}>
          Print
        </Button>
        <Button disabled={disabled} onClick={save('docx')}>
          Save as Word
        </Button>
        <Button look="primary" disabled={disabled} onClick={save('pdf')}>
          Save as PDF
        </Button>
      </div>
    </Dialog>
  );
}
