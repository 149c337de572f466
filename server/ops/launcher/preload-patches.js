// Preloaded into zero-cache.
import {registerHooks} from 'node:module';
import {checkPatchesFit, PATCHES} from './zero-patches.js';

checkPatchesFit();

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context);
    const patch = PATCHES.find(({file}) => url.endsWith(`/zero-cache/src/${file}`));
    if (!patch) return loaded;
    const {imports = '', before, call} = patch;
    return {...loaded, source: imports + String(loaded.source).replace(before, `${call} ${before}`)};
  },
});
