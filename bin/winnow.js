#!/usr/bin/env node
import {reportFailure, runCli} from '../server/launcher/bootstrap.js';

await runCli(process.argv.slice(2)).catch(reportFailure);
