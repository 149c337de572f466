import {accounts} from './accounts/feature.ts';
import {exporting} from './exports/feature.ts';
import type {Feature} from './feature.ts';
import {fires} from './fires/feature.ts';
import {history} from './history/feature.ts';
import {importing} from './imports/feature.ts';
import {sample} from './sample/feature.ts';
import {sync} from './sync/feature.ts';
import {verbs} from './verbs/feature.ts';

export const FEATURES: readonly Feature[] = [accounts, sync, verbs, importing, exporting, fires, history, sample];
