import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {onTestFinished} from 'vitest';

/** A folder for this test alone, closed to other users. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-launcher-'));
  onTestFinished(() => rmSync(folder, {recursive: true, force: true}));
  return folder;
}
