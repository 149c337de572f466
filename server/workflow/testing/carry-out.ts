import {FEATURES} from '../../features.ts';
import {openServices} from '../../services.ts';
import {readSettings} from '../../settings.ts';
import {carryOut} from '../pass.ts';

// Runs one pass in a process of its own, for a test to kill.
await carryOut(
  await openServices(readSettings(process.env), FEATURES),
  process.argv[2] ?? '',
  new AbortController().signal,
);
