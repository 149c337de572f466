import {isIPv6} from 'node:net';
import {checkSettings} from '../../core/settings.ts';
import type {Secrets, ServerEnv} from './data-folder.ts';
import {LOOPBACK} from './ports.ts';

export type Address = {
  host: string;
  port: number;
  /** What people open. */
  publicUrl: string;
  /** How the launcher and zero-cache reach the server. */
  innerUrl: string;
};

/** It refuses any wrong setting, so that nothing is started with one. */
export function readAddress(env: NodeJS.ProcessEnv): Address {
  const {PORT: port, HOST: host} = checkSettings(env);
  if (port === 0) throw new Error('PORT must not be 0, since Winnow has to know its own address.');
  const reachableHost = ['0.0.0.0', '::'].includes(host) ? LOOPBACK : isIPv6(host) ? `[${host}]` : host;
  const publicUrl = env.WINNOW_PUBLIC_URL || `http://${reachableHost.replace(/^127\.0\.0\.1$/, 'localhost')}:${port}`;
  return {host, port, publicUrl: publicUrl.replace(/\/+$/, ''), innerUrl: `http://${reachableHost}:${port}`};
}

type Parts = {address: Address; dataDir: string; databaseUrl: string; zeroPort: number; secrets: Secrets};

/** An operator's own secrets win, since several machines on one database must share them. */
export function serverEnv({address, dataDir, databaseUrl, zeroPort, secrets}: Parts): ServerEnv {
  return {
    DATABASE_URL: databaseUrl,
    PORT: String(address.port),
    HOST: address.host,
    WINNOW_PUBLIC_URL: address.publicUrl,
    WINNOW_DATA_DIR: dataDir,
    WINNOW_ZERO_URL: `http://${LOOPBACK}:${zeroPort}`,
    WINNOW_ZERO_KEY: process.env.WINNOW_ZERO_KEY || secrets.zeroKey,
    WINNOW_AUTH_SECRET: process.env.WINNOW_AUTH_SECRET || secrets.authSecret,
    WINNOW_ENCRYPTION_KEY: process.env.WINNOW_ENCRYPTION_KEY || secrets.encryptionKey,
    WINNOW_SETUP_TOKEN: process.env.WINNOW_SETUP_TOKEN || secrets.setupToken,
  };
}

export function withoutProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^(https?|all|node_use_env)_proxy$/i.test(name)));
}

/** Exempts this one address from the operator's proxy, which goes on carrying the connectors' requests. */
export function bypassingProxy(env: NodeJS.ProcessEnv, url: string): NodeJS.ProcessEnv {
  const listed = env.no_proxy || env.NO_PROXY;
  const exempt = listed === '*' ? listed : [listed, new URL(url).host].filter(Boolean).join(',');
  return {...env, NO_PROXY: exempt, no_proxy: exempt};
}
