import {hash} from 'node:crypto';
import {z} from 'zod';

/**
 * A backup is gzipped text. Its first line is this manifest, as JSON. Then, for each of the manifest's tables in
 * turn, come its rows in Postgres's COPY text format and a line holding END_OF_TABLE.
 */
export const ManifestSchema = z.object({
  winnowBackup: z.literal(1),
  madeAt: z.string(),
  migrations: z.array(z.string()),
  /** Tells whether a Winnow has the key that this backup's secrets were sealed with, without giving it away. */
  keyFingerprint: z.string(),
  encryptionKey: z.string().optional(),
  tables: z.array(z.object({name: z.string(), columns: z.array(z.string())})),
  /** Background work that was waiting or under way. */
  jobs: z.array(z.json()),
});

export type Manifest = z.infer<typeof ManifestSchema>;

export const END_OF_TABLE = '\\.';
export const LINE_FEED = 0x0a;

/** Takes the share of the work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export type Vault = {DATABASE_URL: string; WINNOW_ENCRYPTION_KEY: string};

export const fingerprintOf = (key: string): string => hash('sha256', `fingerprint ${key.toLowerCase()}`).slice(0, 16);
