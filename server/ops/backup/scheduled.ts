import {mkdir, readdir, rename, rm} from 'node:fs/promises';
import {join} from 'node:path';
import postgres from 'postgres';
import type {Settings} from '../../core/settings.ts';
import {fingerprintOf} from './format.ts';
import {timesKept} from './rotation.ts';
import {testRestore} from './test-restore.ts';
import {writeBackup} from './write-backup.ts';

const NAME = /^scheduled-(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)Z-\w+\.winnow\.gz$/;

/** Tells apart the backups of Winnows that share a folder, so that none counts or deletes another's. */
export const endingOf = (settings: Settings): string =>
  `-${fingerprintOf(settings.WINNOW_ENCRYPTION_KEY).slice(0, 8)}.winnow.gz`;

const folderOf = (settings: Settings): string =>
  settings.WINNOW_BACKUP_DIR ?? join(settings.WINNOW_DATA_DIR, 'backups');

const nameAt = (time: number, ending: string): string =>
  `scheduled-${new Date(time).toISOString().slice(0, 16).replace(':', '')}Z${ending}`;

/** Only files with these names are ever deleted. Each got its name by passing a restore. */
async function timesIn(folder: string, ending: string): Promise<number[]> {
  return (await readdir(folder))
    .filter(name => NAME.test(name) && name.endsWith(ending))
    .map(name => Date.parse(name.replace(NAME, '$1T$2:$3Z')))
    .filter(Number.isFinite);
}

/**
 * Makes sure that there is a tested backup from after `since`, and gives its time. Older ones are deleted only once
 * the new one has been restored.
 */
export async function ensureBackup(
  settings: Settings,
  since: number,
  now = Date.now(),
): Promise<{at: number; isNew: boolean}> {
  const [folder, ending] = [folderOf(settings), endingOf(settings)];
  // The lock lasts as long as this connection, which holds no transaction open.
  const lock = postgres(settings.DATABASE_URL, {max: 1, max_lifetime: null});
  try {
    await lock`select pg_advisory_lock(hashtextextended('scheduled backup', 0))`;
    await mkdir(folder, {recursive: true, mode: 0o700});
    const latest = Math.max(...(await timesIn(folder, ending)).filter(time => time <= now));
    if (latest > since) return {at: latest, isNew: false};
    const draft = join(folder, `untested${ending}`);
    const rows = await writeBackup(settings, draft, {withKey: false});
    await testRestore(settings.DATABASE_URL, draft, rows).catch(error => {
      throw new Error(`It was written as untested${ending}, but a trial restore failed: ${error.message}`);
    });
    await rename(draft, join(folder, nameAt(now, ending)));
    const times = (await timesIn(folder, ending)).filter(time => time <= now);
    const kept = timesKept(times, settings.WINNOW_BACKUP_DAYS);
    for (const time of times) if (!kept.has(time)) await rm(join(folder, nameAt(time, ending)));
    return {at: now, isNew: true};
  } finally {
    await lock.end({timeout: 1});
  }
}
