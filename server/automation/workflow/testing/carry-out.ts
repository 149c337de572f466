import {openServices} from '../../../core/services.ts';
import {readSettings} from '../../../core/settings.ts';
import {FEATURES} from '../../../features.ts';
import {carryOut} from '../pass.ts';

// Runs one pass in a process of its own, for a test to kill.
await carryOut(
  await openServices(readSettings(process.env), FEATURES),
  process.argv[2] ?? '',
  new AbortController().signal,
);
