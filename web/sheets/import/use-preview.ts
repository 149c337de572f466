import {previewUpload, type UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {type ReadState, useRead} from '../../core/sync/use-read.ts';

/** A long file's preview comes from its start, and is replaced when all of it has been read. */
export function usePreview(uploadId: string, options: ReadOptions): ReadState<UploadPreview> {
  const first = useRead(previewUpload, {uploadId, options, early: true});
  const hasMore = first.result?.partial && !first.loading && !first.problem;
  const whole = useRead(previewUpload, hasMore ? {uploadId, options} : null);
  if (!hasMore || whole.loading) return first;
  return whole.problem ? {...first, problem: whole.problem} : whole;
}
