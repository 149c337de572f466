import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {type Child, type ChildSpec, spawnChild} from './child.ts';
import {type ChildRecord, recordChildren, signalIfAlive} from './orphans.ts';
import {identify} from './process-identity.js';
import {messageOf, say} from './say.js';

/** zero-cache answers a replica that it cannot use by exiting, and rebuilds it when started again. */
const TRIES_AT_START = 3;
const STEADY_AFTER_MS = 30_000;

export type Service = ChildSpec & {
  isReady(): Promise<boolean>;
  beforeSpawn?(): void | Promise<void>;
};

export const backOffMs = (failures: number): number => Math.min(250 * 2 ** failures, 10_000);

/** Runs a data folder's child processes, and starts again the ones that die. */
export class Supervisor {
  /** Called when a child starts or ends. */
  onChange = (): void => {};
  readonly #dataDir: string;
  readonly #children = new Map<string, {child: Child; record: ChildRecord}>();
  readonly #stopping = new AbortController();
  readonly #replaced = new WeakSet<Child>();
  readonly #restarts = new EventTarget();

  constructor(dataDir: string) {
    this.#dataDir = dataDir;
    process.on('exit', this.#signalAll);
  }

  get pids(): Record<string, number> {
    return Object.fromEntries([...this.#children].map(([name, {record}]) => [name, record.pid]));
  }

  /** Runs a step to its end. */
  async run(spec: ChildSpec): Promise<void> {
    const child = this.#spawn(spec);
    const {ok, how} = await child.ended;
    if (!ok) throw this.#failure(`${spec.name} failed (${how})`, spec, child);
  }

  /** Resolves when the service is ready, and keeps it running from then on. */
  async keep(service: Service): Promise<void> {
    for (let tries = 1; ; tries++) {
      await service.beforeSpawn?.();
      const child = this.#spawn(service);
      if (await becomesReady(service, child)) return void this.#revive(service, child);
      const {how} = await child.ended;
      if (tries === TRIES_AT_START) throw this.#failure(`${service.name} could not start (${how})`, service, child);
      await sleep(backOffMs(tries), null, {signal: this.#stopping.signal});
    }
  }

  /** Stops a service, which then starts afresh. */
  async replace(name: string): Promise<void> {
    const child = this.#children.get(name)?.child;
    if (child) this.#replaced.add(child);
    await child?.stop();
  }

  /** Calls back each time a service that had ended is started again. */
  onRestart(name: string, listener: () => void): void {
    this.#restarts.addEventListener(name, listener);
  }

  /** The child called `last` outlives the others, so that they can finish with it. */
  async stop(last: string): Promise<void> {
    this.#stopping.abort();
    await Promise.all([...this.#children].map(([name, {child}]) => name === last || child.stop()));
    await this.#children.get(last)?.child.stop();
    process.off('exit', this.#signalAll);
  }

  async #revive(service: Service, first: Child): Promise<void> {
    const {signal} = this.#stopping;
    let child = first;
    for (let failures = 0; ; failures++) {
      const since = Date.now();
      const {how} = await child.ended;
      if (signal.aborted) return;
      const wasAsked = this.#replaced.has(child);
      if (wasAsked || Date.now() - since > STEADY_AFTER_MS) failures = 0;
      if (!wasAsked) say(`${service.name} stopped (${how}) and is starting again. See ${this.#logOf(service)}`);
      try {
        await sleep(backOffMs(failures), null, {signal});
        await service.beforeSpawn?.();
        child = this.#spawn(service);
        this.#restarts.dispatchEvent(new Event(service.name));
      } catch (error) {
        if (!signal.aborted) say(messageOf(error));
      }
    }
  }

  #spawn(spec: ChildSpec): Child {
    this.#stopping.signal.throwIfAborted();
    const child = spawnChild(spec, this.#logOf(spec));
    if (child.pid === undefined) return child;
    this.#children.set(spec.name, {child, record: {...identify(child.pid), stopSignal: spec.stopSignal ?? 'SIGTERM'}});
    this.#changed();
    void child.ended.then(() => {
      this.#children.delete(spec.name);
      this.#changed();
    });
    return child;
  }

  #changed(): void {
    try {
      recordChildren(this.#dataDir, this.#records());
      this.onChange();
    } catch (error) {
      say(`Could not write to ${this.#dataDir}: ${messageOf(error)}`);
    }
  }

  #records(): ChildRecord[] {
    return [...this.#children.values()].map(({record}) => record);
  }

  /** For a program that exits without having called `stop`. */
  readonly #signalAll = (): void => {
    for (const record of this.#records()) signalIfAlive(record, record.stopSignal);
  };

  #logOf({name}: ChildSpec): string {
    return join(this.#dataDir, 'logs', `${name}.log`);
  }

  #failure(what: string, spec: ChildSpec, child: Child): Error {
    return new Error(`${what}. The end of ${this.#logOf(spec)}:\n${child.recentOutput()}`);
  }
}

async function becomesReady(service: Service, child: Child): Promise<boolean> {
  let hasEnded = false;
  void child.ended.then(() => {
    hasEnded = true;
  });
  while (!hasEnded) {
    if (await service.isReady()) return true;
    await sleep(150);
  }
  return false;
}
