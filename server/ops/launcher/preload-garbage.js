// Preloaded into zero-cache. A full collection holds everybody up, and with many connected V8's defaults would make one
// every few seconds.
import {setFlagsFromString} from 'node:v8';

// The default lets this heap grow by only a tenth between collections.
setFlagsFromString('--heap-growing-percent=100');
// Each change takes a new megabyte for each browser, and a few dozen of those would start one. Node 22 has no such setting.
if (Number.parseInt(process.versions.node, 10) >= 24) setFlagsFromString('--external-memory-accounted-in-global-limit');
