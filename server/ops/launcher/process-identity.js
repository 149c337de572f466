import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';

/**
 * Process ids are reused, so a process is known by its id together with its start.
 * @typedef {{pid: number, started: string | undefined}} ProcessIdentity
 */

/** @param {number} pid @returns {string | undefined} Nothing for a process that has ended. */
function startOf(pid) {
  if (process.platform !== 'linux') {
    const env = {PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC'};
    return spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], {encoding: 'utf8', env}).stdout?.trim() || undefined;
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z') return undefined;
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}/${fields[19]}`;
  } catch {
    return undefined;
  }
}

/** @param {number} pid @returns {ProcessIdentity} */
export function identify(pid) {
  return {pid, started: startOf(pid)};
}

/** @param {ProcessIdentity} identity @returns {boolean} */
export function isAlive({pid, started}) {
  return started !== undefined && startOf(pid) === started;
}
