import {accounts} from './accounts/feature.ts';
import {api} from './api/feature.ts';
import {batches} from './batches/feature.ts';
import {chat} from './chat/feature.ts';
import {connectors} from './connectors/feature.ts';
import {curation} from './curation/feature.ts';
import {editing} from './editing/feature.ts';
import {exporting} from './exports/feature.ts';
import type {Feature} from './feature.ts';
import {finding} from './finding/feature.ts';
import {fires} from './fires/feature.ts';
import {health} from './health/feature.ts';
import {history} from './history/feature.ts';
import {importing} from './imports/feature.ts';
import {packs} from './packs/feature.ts';
import {prompts} from './prompts/feature.ts';
import {queue} from './queue/feature.ts';
import {sample} from './sample/feature.ts';
import {sources} from './sources/feature.ts';
import {sync} from './sync/feature.ts';
import {team} from './team/feature.ts';
import {verbs} from './verbs/feature.ts';
import {versions} from './versions/feature.ts';
import {workflow} from './workflow/feature.ts';

export const FEATURES: readonly Feature[] = [
  accounts,
  health,
  sync,
  verbs,
  importing,
  exporting,
  fires,
  history,
  sample,
  connectors,
  packs,
  batches,
  curation,
  queue,
  editing,
  finding,
  team,
  prompts,
  versions,
  sources,
  api,
  chat,
  workflow,
];
