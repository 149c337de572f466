import {mkdirSync} from 'node:fs';
import {join} from 'node:path';
import {migrate} from './core/database/migrations.ts';
import {sayProgress} from './ops/backup/say-progress.ts';
import {writeBackup} from './ops/backup/write-backup.ts';
import {runProcess} from './process.ts';

await runProcess(async settings => {
  async function backUp(migration: string): Promise<void> {
    const folder = join(settings.WINNOW_DATA_DIR, 'backups');
    mkdirSync(folder, {recursive: true, mode: 0o700});
    const file = join(folder, `before-${migration.replace(/\.sql$/, '')}.winnow.gz`);
    await writeBackup(settings, file, {
      withKey: false,
      onProgress: sayProgress('Backing up before the upgrade', console.log),
    });
    console.log(`Backed up to ${file}`);
  }
  for (const name of await migrate(settings.DATABASE_URL, backUp)) console.log(`Applied ${name}`);
  return undefined;
});
