import {betterAuth} from 'better-auth';
import {MIN_PASSWORD_LENGTH} from '../../../zero-schema/core/accounts/session.ts';
import type {Services} from '../services.ts';
import {hashToken} from './tokens.ts';

const DAY_SECONDS = 86_400;

/** better-auth keeps passwords and sessions. Its own routes are not mounted: joining needs an invitation. */
export function createAuth({settings, pool, log}: Pick<Services, 'settings' | 'pool' | 'log'>) {
  return betterAuth({
    baseURL: settings.publicUrl,
    secret: settings.WINNOW_AUTH_SECRET,
    database: pool,
    telemetry: {enabled: false},
    logger: {level: 'error', log: (_level, message) => log.warn(message)},
    emailAndPassword: {enabled: true, minPasswordLength: MIN_PASSWORD_LENGTH, autoSignIn: false},
    user: {modelName: 'auth_users'},
    account: {modelName: 'auth_accounts'},
    verification: {modelName: 'auth_verifications'},
    session: {modelName: 'auth_sessions', expiresIn: 30 * DAY_SECONDS},
    // Ports of one host share cookies, so two Winnows side by side each need a name of their own.
    advanced: {cookiePrefix: `winnow-${hashToken(settings.WINNOW_AUTH_SECRET).slice(0, 8)}`},
  });
}

export type Auth = ReturnType<typeof createAuth>;
