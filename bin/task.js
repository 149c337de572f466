#!/usr/bin/env node
// Runs one of the package's scripts, after setting up what it needs.
import {reportFailure} from '../server/ops/launcher/bootstrap.js';
import {tasks} from '../server/ops/launcher/tasks.js';

const [name = '', ...args] = process.argv.slice(2);
const task = tasks[name];
if (task) await task(args).catch(reportFailure);
else reportFailure(`There is no task "${name}". Choose from: ${Object.keys(tasks).join(', ')}.`);
