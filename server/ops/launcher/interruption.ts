import {once} from 'node:events';
import {constants} from 'node:os';

export type Interruption = {
  signal: AbortSignal;
  /** Resolves, with the usual exit code for its signal, at the first one. */
  happened: Promise<number>;
  interrupt(name: NodeJS.Signals): void;
  dispose(): void;
};

/** One Ctrl-C arrives several times, from the terminal and through npm and the bootstrap, so repeats mean nothing. */
export function watchInterruption(signals: NodeJS.Signals[]): Interruption {
  const controller = new AbortController();
  let exitCode = 1;
  const interrupt = (name: NodeJS.Signals): void => {
    exitCode = 128 + constants.signals[name];
    controller.abort(new Error('Interrupted.'));
  };
  for (const name of signals) process.on(name, interrupt);
  // Nobody may be left to read the output, and that must not cut the stopping short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return {
    signal: controller.signal,
    happened: once(controller.signal, 'abort').then(() => exitCode),
    interrupt,
    dispose() {
      for (const name of signals) process.off(name, interrupt);
    },
  };
}
