import {apiFeature} from './api/feature.ts';
import {batchesFeature} from './batches/feature.ts';
import {chatFeature} from './chat/feature.ts';
import {commandsFeature} from './commands/feature.ts';
import {connectorsFeature} from './connectors/feature.ts';
import {exportFeature} from './export/feature.ts';
import {filtersFeature} from './filters/feature.ts';
import {findingFeature} from './finding/feature.ts';
import {flowFeature} from './flow/feature.ts';
import {gridFeature} from './grid/feature.ts';
import {historyFeature} from './history/feature.ts';
import {homeFeature} from './home/feature.ts';
import {importFeature} from './import/feature.ts';
import {membersFeature} from './members/feature.ts';
import {packsFeature} from './packs/feature.ts';
import {profilesFeature} from './profiles/feature.ts';
import {promptsFeature} from './prompts/feature.ts';
import {pulseFeature} from './pulse/feature.ts';
import {queueFeature} from './queue/feature.ts';
import {resultsFeature} from './results/feature.ts';
import {sheetFeature} from './sheet/feature.ts';
import type {WebFeature} from './shell/feature.tsx';
import {sourcesFeature} from './sources/feature.ts';
import {teamFeature} from './team/feature.ts';
import {versionsFeature} from './versions/feature.ts';
import {workflowFeature} from './workflow/feature.ts';

/** In the order in which their parts appear. Results come last, since its surface fits any pack. */
export const FEATURES: readonly WebFeature[] = [
  homeFeature,
  importFeature,
  sheetFeature,
  filtersFeature,
  findingFeature,
  gridFeature,
  historyFeature,
  membersFeature,
  teamFeature,
  connectorsFeature,
  workflowFeature,
  apiFeature,
  commandsFeature,
  packsFeature,
  flowFeature,
  versionsFeature,
  chatFeature,
  exportFeature,
  sourcesFeature,
  promptsFeature,
  pulseFeature,
  profilesFeature,
  batchesFeature,
  queueFeature,
  resultsFeature,
];
