// Preloaded into zero-cache, whose own pacing would hold back the person who made a change along with everybody else.
// It adds a call in two places as Zero's code is loaded. A release of Zero that lacks them runs as it is, unpaced.
import {registerHooks} from 'node:module';

const PACING_URL = new URL('pacing.js', import.meta.url).href;

const CALLS = [
  {
    file: '/zero-cache/src/services/view-syncer/view-syncer.js',
    before: 'if (this.#pacer && this.#batchTimeMs !== void 0) await',
    call: 'await pacing.afterTurn(this.id);',
  },
  {
    file: '/zero-cache/src/services/mutagen/pusher.js',
    before: 'if (connCtx) this.#pusher.enqueuePush(',
    call: 'pacing.acted(this.id);',
  },
];

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    const place = CALLS.find(({file}) => url.endsWith(file));
    if (!place) return loaded;
    const source = String(loaded.source).replace(place.before, `${place.call} ${place.before}`);
    return {...loaded, source: `import {pacing} from ${JSON.stringify(PACING_URL)}; ${source}`};
  },
});
