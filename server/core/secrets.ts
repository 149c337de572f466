import {createCipheriv, createDecipheriv, randomBytes} from 'node:crypto';
import type {Settings} from './settings.ts';

type Keyring = Pick<Settings, 'WINNOW_ENCRYPTION_KEY'>;

const CIPHER = 'aes-256-gcm';
const TAG = {authTagLength: 16};

const keyOf = (settings: Keyring): Buffer => Buffer.from(settings.WINNOW_ENCRYPTION_KEY, 'hex');

/** Encrypts a secret for storage. It opens only for the same `purpose`, so it is useless in any other row. */
export function seal(settings: Keyring, secret: string, purpose = ''): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyOf(settings), nonce, TAG).setAAD(Buffer.from(purpose));
  const text = Buffer.concat([cipher.update(secret), cipher.final()]);
  return [nonce, cipher.getAuthTag(), text].map(part => part.toString('base64url')).join('.');
}

/** Undefined when it was sealed for another purpose or under another encryption key. */
export function unseal(settings: Keyring, sealed: string, purpose = ''): string | undefined {
  const [nonce, tag, text] = sealed.split('.').map(part => Buffer.from(part, 'base64url'));
  if (!nonce || !tag || !text) return undefined;
  try {
    const decipher = createDecipheriv(CIPHER, keyOf(settings), nonce, TAG).setAAD(Buffer.from(purpose)).setAuthTag(tag);
    return Buffer.concat([decipher.update(text), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
