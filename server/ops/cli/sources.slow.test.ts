import {execFile} from 'node:child_process';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {editSource, promoteSources} from '../../../zero-schema/sources/verbs.ts';
import {firstWorkspace} from '../../core/accounts/workspaces.ts';
import {packageRoot} from '../../core/paths.js';
import {readFolder} from '../../sources/archive/folder.ts';
import {readFiles} from '../../sources/archive/read-files.ts';
import {samplePool} from '../../sources/testing/pool.ts';
import {addMember, startApp} from '../../testing/app.ts';
import {isolatedEnv, LOOPBACK_ONLY} from '../launcher/testing/launch.ts';
import {tempFolder} from '../launcher/testing/temp-folder.ts';

const app = await startApp();

test('the command exports only citable sources and says what it left out, unless it is given --internal', async () => {
  const owner = await addMember(app.services, await firstWorkspace(app.sql), 'owner');
  const pool = await samplePool(app, owner);
  await owner.call(promoteSources, {sheetId: pool.sheetId});
  await owner.call(editSource, {recordId: await pool.id('accessible'), sensitivity: 'citable_externally'});
  const cwd = tempFolder();
  const settings = {WINNOW_DATA_DIR: join(cwd, 'data'), DATABASE_URL: app.services.settings.DATABASE_URL};
  async function exported(folder: string, ...flags: string[]) {
    const args = [join(packageRoot, 'bin/winnow.js'), 'sources', 'export', pool.sheetId, folder, ...flags];
    const said = await new Promise((resolve, reject) =>
      execFile(
        process.execPath,
        args,
        {cwd, env: {...isolatedEnv(), ...LOOPBACK_ONLY, ...settings}},
        (error, _, text) => (error ? reject(error) : resolve(text)),
      ),
    );
    return {said, sources: readFiles(await readFolder(join(cwd, folder))).sources.length};
  }
  expect(await exported('outside')).toEqual({said: expect.stringMatching(/internal source.*--internal/), sources: 1});
  expect((await exported('whole', '--internal')).sources).toBe((await pool.settled()).length);
});
