import {join} from 'node:path';

/** One backup from each release, named after its version. */
export const DUMPS = join(import.meta.dirname, '..', 'fixtures');

/** What opens those backups. None of it guards anything else. */
export const DUMP_KEYS = {
  encryptionKey: '0'.repeat(64),
  email: 'owner@team.test',
  password: 'a long enough password',
  connectorKey: 'test-only-connector-key',
  apiToken: 'wn_test-only-token',
};
