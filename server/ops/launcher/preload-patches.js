// Preloaded into zero-cache. It adds a few calls to Zero's code as that is loaded, where Zero has no setting for what
// Winnow needs. A release of Zero that lacks one of these places runs without that call.
import {registerHooks} from 'node:module';

const WITH_PACING = `import {pacing} from ${JSON.stringify(new URL('pacing.js', import.meta.url).href)};`;

const PATCHES = [
  // Zero's own pacing would hold back the person who made a change along with everybody else.
  {
    file: '/zero-cache/src/services/view-syncer/view-syncer.js',
    imports: WITH_PACING,
    before: 'if (this.#pacer && this.#batchTimeMs !== void 0) await',
    call: 'await pacing.afterTurn(this.id);',
  },
  {
    file: '/zero-cache/src/services/mutagen/pusher.js',
    imports: WITH_PACING,
    before: 'if (connCtx) this.#pusher.enqueuePush(',
    call: 'pacing.acted(this.id);',
  },
  // Node goes on reading a socket that it has handed to another process, and drops what it reads, until the other has
  // answered. On a busy machine that can be a browser's first message, without which it is connected but never synced.
  {
    file: '/zero-cache/src/types/websocket-handoff.js',
    before: 'sender.send(data, socket);',
    call: 'socket?._handle?.readStop();',
  },
];

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    const patch = PATCHES.find(({file}) => url.endsWith(file));
    if (!patch) return loaded;
    const {imports = '', before, call} = patch;
    return {...loaded, source: imports + String(loaded.source).replace(before, `${call} ${before}`)};
  },
});
