import {spawn} from 'node:child_process';
import {existsSync} from 'node:fs';
import {constants} from 'node:os';
import {basename, delimiter, dirname, join} from 'node:path';

export const isRoot = process.getuid?.() === 0;

/** @param {string[]} names In order of preference. @returns {string | undefined} */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap(name => folders.map(folder => join(folder, name))).find(path => existsSync(path));
}

/**
 * The environment in which `node` means this very program.
 * @param {string} node
 * @returns {NodeJS.ProcessEnv}
 */
export function environmentFor(node) {
  return {...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH ?? ''}`};
}

/**
 * Runs a set-up step with its output on standard error.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export async function runStep(program, args, options) {
  const {code, signal} = await runAttached(program, args, {stdio: ['ignore', 2, 2], ...options});
  // An interrupted step must not look like a failed one, which a caller may answer by trying something else.
  if (signal) process.exit(code);
  if (code !== 0) throw new Error(`"${[basename(program), ...args].join(' ')}" failed with exit code ${code}.`);
}

/**
 * Runs a program in this one's place: same terminal, same signals.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<{code: number, signal: NodeJS.Signals | undefined}>} The exit code, and the last signal passed on.
 */
export function runAttached(program, args, options) {
  const child = spawn(program, args, {stdio: 'inherit', ...options});
  /** @type {NodeJS.Signals | undefined} */
  let signal;
  /** @param {NodeJS.Signals} received */
  const forward = received => {
    signal = received;
    child.kill(received);
  };
  const signals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);
  for (const name of signals) process.on(name, forward);
  return new Promise((resolve, reject) => {
    child.once('error', error => reject(new Error(`Could not run ${program}: ${error.message}`)));
    child.once('exit', (code, fatal) => resolve({code: fatal ? 128 + constants.signals[fatal] : (code ?? 1), signal}));
  }).finally(() => {
    for (const name of signals) process.off(name, forward);
  });
}
