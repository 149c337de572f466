// Preloaded into each Node child: when its parent is killed, it ends too instead of keeping ports and jobs.
const parentPid = process.ppid;

setInterval(() => {
  if (process.ppid !== parentPid || process.connected === false) process.kill(process.pid, 'SIGKILL');
}, 500).unref();
