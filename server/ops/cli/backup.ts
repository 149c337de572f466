import {join} from 'node:path';
import {fingerprintOf} from '../backup/format.ts';
import {readManifest} from '../backup/read-backup.ts';
import {restoreBackup} from '../backup/restore-backup.ts';
import {sayProgress} from '../backup/say-progress.ts';
import {writeBackup} from '../backup/write-backup.ts';
import {withBackend} from '../launcher/backend.ts';
import {loadSecrets, writePrivateJson} from '../launcher/data-folder.ts';

export async function backUp(file: string, {withKey = false}: {withKey?: boolean}): Promise<void> {
  await withBackend(env => writeBackup(env, file, {withKey, onProgress: sayProgress('Backing up', console.error)}));
  const about = withKey
    ? 'It holds the encryption key, so whoever has the file can read the stored connector keys.'
    : 'Connector keys in it stay encrypted: keep secrets.json too, or back up again with --with-key.';
  console.error(`Wrote ${file}. ${about}`);
}

export async function restore(file: string, {withoutKey = false}: {withoutKey?: boolean}): Promise<void> {
  const {encryptionKey, keyFingerprint, madeAt} = await readManifest(file);
  await withBackend(
    async env => {
      const hasKey = fingerprintOf(env.WINNOW_ENCRYPTION_KEY) === keyFingerprint;
      const adopted = hasKey || process.env.WINNOW_ENCRYPTION_KEY ? undefined : encryptionKey;
      if (!hasKey && !adopted && !withoutKey) {
        throw new Error(
          'This backup was made with another encryption key. Put its secrets.json in a new data folder, or set ' +
            'WINNOW_ENCRYPTION_KEY. With --without-key, everything is restored but the connector keys must be entered again.',
        );
      }
      await restoreBackup(env.DATABASE_URL, file, {onProgress: sayProgress('Restoring', console.error)});
      const folder = env.WINNOW_DATA_DIR;
      if (adopted) writePrivateJson(join(folder, 'secrets.json'), {...loadSecrets(folder), encryptionKey: adopted});
    },
    {migrate: false},
  );
  console.error(
    `Restored the backup of ${madeAt}. Start Winnow, and sign in as before. Schedules and paid batches wait until you resume them.`,
  );
}
