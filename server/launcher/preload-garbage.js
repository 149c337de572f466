// Preloaded into zero-cache, which takes a new megabyte for every change that it sends to every browser. Left to its
// default, V8 answers each few dozen of those by collecting the whole heap, which slows everybody when many are connected.
import {setFlagsFromString} from 'node:v8';

// Node 22 has no such setting.
if (Number.parseInt(process.versions.node, 10) >= 24) setFlagsFromString('--external-memory-accounted-in-global-limit');
