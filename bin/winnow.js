#!/usr/bin/env node
import {reportFailure, runCli} from '../server/ops/launcher/bootstrap.js';

await runCli(process.argv.slice(2)).catch(reportFailure);
