import {apiFeature} from './automation/api/feature.ts';
import {chatFeature} from './automation/chat/feature.ts';
import {workflowFeature} from './automation/workflow/feature.ts';
import {accountsFeature} from './core/accounts/feature.ts';
import {commandsFeature} from './core/commands/feature.ts';
import {mailFeature} from './core/mail/feature.ts';
import type {WebFeature} from './core/shell/feature.tsx';
import {batchesFeature} from './enrich/batches/feature.ts';
import {connectorsFeature} from './enrich/connectors/feature.ts';
import {evidenceFeature} from './enrich/evidence/feature.tsx';
import {fillFeature} from './enrich/fill/feature.ts';
import {firesFeature} from './enrich/fires/feature.ts';
import {flowFeature} from './enrich/flow/feature.ts';
import {packsFeature} from './enrich/packs/feature.ts';
import {promptsFeature} from './enrich/prompts/feature.ts';
import {registersFeature} from './enrich/registers/feature.ts';
import {digestsFeature} from './review/digests/feature.ts';
import {entityPulseFeature} from './review/entity-pulse/feature.ts';
import {organisationFeature} from './review/organisation/feature.ts';
import {profilesFeature} from './review/profiles/feature.ts';
import {queueFeature} from './review/queue/feature.ts';
import {responsesFeature} from './review/responses/feature.ts';
import {spotCheckFeature} from './review/spot-check/feature.ts';
import {tableFeature} from './review/table/feature.ts';
import {triageFeature} from './review/triage/feature.ts';
import {updatesFeature} from './review/updates/feature.ts';
import {cleaningFeature} from './sheets/cleaning/feature.ts';
import {exportFeature} from './sheets/export/feature.ts';
import {filtersFeature} from './sheets/filters/feature.ts';
import {gridFeature} from './sheets/grid/feature.ts';
import {historyFeature} from './sheets/history/feature.ts';
import {homeFeature} from './sheets/home/feature.ts';
import {importFeature} from './sheets/import/feature.ts';
import {paletteFeature} from './sheets/palette/feature.ts';
import {recordsFeature} from './sheets/records/feature.ts';
import {teamFeature} from './sheets/team/feature.ts';
import {versionsFeature} from './sheets/versions/feature.ts';
import {viewsFeature} from './sheets/views/feature.ts';
import {sourcesFeature} from './sources/feature.ts';

/** In the order in which their parts appear. Triage comes last, since its surface fits any pack. */
export const FEATURES: readonly WebFeature[] = [
  homeFeature,
  importFeature,
  recordsFeature,
  filtersFeature,
  viewsFeature,
  gridFeature,
  cleaningFeature,
  historyFeature,
  accountsFeature,
  mailFeature,
  organisationFeature,
  digestsFeature,
  teamFeature,
  connectorsFeature,
  registersFeature,
  workflowFeature,
  apiFeature,
  commandsFeature,
  paletteFeature,
  packsFeature,
  flowFeature,
  versionsFeature,
  chatFeature,
  exportFeature,
  sourcesFeature,
  promptsFeature,
  responsesFeature,
  entityPulseFeature,
  profilesFeature,
  firesFeature,
  batchesFeature,
  fillFeature,
  evidenceFeature,
  queueFeature,
  spotCheckFeature,
  tableFeature,
  updatesFeature,
  triageFeature,
];
