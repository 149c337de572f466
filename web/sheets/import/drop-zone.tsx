import './import.css';
import {type ReactNode, useEffect, useEffectEvent, useRef, useState} from 'react';
import {PART_BYTES} from '../../../zero-schema/core/limits.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {uploadFile} from '../../core/sync/send-file.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

export type Upload = {uploadId: string; name: string; options: ReadOptions};

const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);

/** Takes a table that is dropped or pasted anywhere on the page, or chosen, and uploads it. */
export function DropZone({onUpload, children}: {onUpload(upload: Upload): void; children?: ReactNode}): ReactNode {
  const {busy, problem, attempt} = useTask();
  const [over, setOver] = useState(false);
  const [{sent, size}, setProgress] = useState({sent: 0, size: 0});
  const picker = useRef<HTMLInputElement>(null);
  const zone = useRef<HTMLElement>(null);
  const take = (file: File, options: ReadOptions = {}): Promise<void> =>
    attempt(async () => {
      setProgress({sent: 0, size: file.size});
      const uploadId = await uploadFile(file, {onProgress: sent => setProgress({sent, size: file.size})});
      onUpload({uploadId, name: file.name.replace(/\.\w+$/, ''), options});
    });

  const receive = useEffectEvent((event: DragEvent | ClipboardEvent) => {
    const dialog = document.querySelector('[role=dialog]');
    const inField = event.target instanceof Element && event.target.closest('input, textarea');
    if (inField || (dialog && !dialog.contains(zone.current))) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'dragover' || event.type === 'dragleave') return;
    const data = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
    const text = data?.getData('text/plain');
    // Cells copied from a spreadsheet also come with a picture of themselves.
    const file = [...(data?.files ?? [])].find(each => !(text && each.type.startsWith('image/')));
    if (file) void take(file);
    else if (text) void take(new File([text], 'Pasted list.txt'), {encoding: 'UTF-8'});
  });
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop', 'paste'] as const) {
      window.addEventListener(type, event => receive(event), {signal: stop.signal});
    }
    return () => stop.abort();
  }, []);

  return (
    <section ref={zone} className={`drop-zone stack ${over ? 'over' : ''}`} aria-label="Import a list">
      <p>
        <strong>{busy ? 'Uploading…' : 'Drop a CSV, TSV or XLSX file here, or paste a table'}</strong>
      </p>
      {busy && size > PART_BYTES && (
        <p role="status">
          <progress value={sent} max={size} aria-label="Upload" /> {megabytes(sent)} of {megabytes(size)} MB
        </p>
      )}
      <div className="row">
        <Button look="primary" disabled={busy} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        {children}
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.tab,.txt,.xlsx,.xls,.ods"
        onChange={({target}) => {
          const file = target.files?.[0];
          target.value = '';
          if (file) void take(file);
        }}
      />
      <Problem>{problem}</Problem>
    </section>
  );
}
