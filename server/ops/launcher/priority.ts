import {writeFileSync} from 'node:fs';
import {constants, setPriority} from 'node:os';

/** No lower: at the lowest, one click's fire took ten seconds on a busy machine. */
const NICENESS = constants.priority.PRIORITY_BELOW_NORMAL;

/** For a process that leads a session of its own. It still gets all the time that nothing else wants. */
export function lowerPriority(pid: number): void {
  try {
    setPriority(pid, NICENESS);
    // Linux may share the processor out by session first, and then only the session's own figure counts.
    writeFileSync(`/proc/${pid}/autogroup`, String(NICENESS));
  } catch {
    // Other systems have no such file, and a process that has already ended needs no priority.
  }
}
