import {type ReactNode, useState} from 'react';
import {readPublished} from '../../../zero-schema/automation/workflow/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {dayAndTime} from './dates.ts';

const SHOWN = 3;

/** `version` changes when a pass may have published. */
export function PublishedCard({sheetId, version}: {sheetId: string; version: unknown}): ReactNode {
  const {result: files = []} = useRead(readPublished, {sheetId}, version);
  const [showsAll, setShowsAll] = useState(false);
  if (files.length === 0) return null;
  return (
    <section className="card padded stack tight" aria-label="Published">
      <h3>Published</h3>
      {files.slice(0, showsAll ? undefined : SHOWN).map(({id, fileName, createdAt, isChanges}) => (
        <p key={id}>
          <a href={`/api/sheets/${sheetId}/published/${id}`} download>
            {fileName}
          </a>{' '}
          <span className="muted">
            {isChanges && 'changes to '}
            {dayAndTime(createdAt)}
          </span>
        </p>
      ))}
      {files.length > SHOWN && !showsAll && (
        <p>
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show {files.length - SHOWN} more
          </button>
        </p>
      )}
    </section>
  );
}
