import {join} from 'node:path';
import {Worker} from 'node:worker_threads';
import {distDir} from '../../core/paths.js';
import type {ThreadAnswer, ThreadCalls} from './thread.ts';

const FILE = import.meta.url.endsWith('.ts')
  ? new URL('./thread.ts', import.meta.url)
  : join(distDir, 'page-thread.js');
const IDLE_MS = 120_000;

export type Budget = {memoryMb: number; ms: number};

/** A page needed more time or memory than its thread has. */
export class OverBudget extends Error {}

type Call = {
  name: keyof ThreadCalls;
  /** Asked each time that it is sent, since a new thread knows nothing of the last. */
  args(worker: Worker): unknown[];
  crashes: number;
  resolve(result: never): void;
  reject(error: Error): void;
};

/** A thread that starts when it is needed. If a call takes it down, the calls behind go to a new one. */
export class PageThread {
  readonly #budget: Budget;
  #worker: Worker | undefined;
  #isReady = false;
  #calls: Call[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  call<Name extends keyof ThreadCalls>(
    name: Name,
    args: (worker: Worker) => Parameters<ThreadCalls[Name]>,
  ): Promise<Awaited<ReturnType<ThreadCalls[Name]>>> {
    return new Promise((resolve, reject) => this.#send({name, args, crashes: 0, resolve, reject}));
  }

  #send(call: Call): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage({name: call.name, args: call.args(this.#worker)});
    if (this.#calls.push(call) === 1) this.#watch();
  }

  #start(): Worker {
    this.#isReady = false;
    const resourceLimits = {maxOldGenerationSizeMb: this.#budget.memoryMb, stackSizeMb: 8};
    const worker = new Worker(FILE, {resourceLimits, execArgv: []});
    worker.on('message', (answer: ThreadAnswer | 'ready') => {
      if (worker !== this.#worker) return;
      this.#isReady = true;
      if (answer !== 'ready') {
        const call = this.#calls.shift();
        if ('error' in answer) call?.reject(new Error(answer.error));
        else call?.resolve(answer.result as never);
      }
      this.#watch();
    });
    worker.on('error', (error: Error & {code?: string}) => {
      if (worker !== this.#worker) return;
      const [first] = this.#calls;
      // Memory is shared, so the call under way may be innocent. It gets one more try, in a fresh thread.
      if (first && first.crashes++ === 0) return this.#replace();
      const isMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.#replace(
        isMemory ? new OverBudget(`It needs more than ${this.#budget.memoryMb} MB of memory to read.`) : error,
      );
    });
    return worker;
  }

  /** Times the call under way. An idle thread keeps no process alive, and ends after a while. */
  #watch(): void {
    clearTimeout(this.#timer);
    if (this.#calls.length === 0) {
      this.#worker?.unref();
      this.#timer = setTimeout(() => this.#replace(), IDLE_MS).unref();
      return;
    }
    this.#worker?.ref();
    const {ms} = this.#budget;
    if (this.#isReady)
      this.#timer = setTimeout(() => this.#replace(new OverBudget(`It takes more than ${ms / 1000} s to read.`)), ms);
  }

  /** With `blame`, the call under way fails with it. */
  #replace(blame?: Error): void {
    clearTimeout(this.#timer);
    void this.#worker?.terminate();
    this.#worker = undefined;
    const waiting = this.#calls.splice(0);
    if (blame) waiting.shift()?.reject(blame);
    for (const call of waiting) this.#send(call);
  }
}
