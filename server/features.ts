import {api} from './automation/api/feature.ts';
import {chat} from './automation/chat/feature.ts';
import {workflow} from './automation/workflow/feature.ts';
import {accounts} from './core/accounts/feature.ts';
import type {Feature} from './core/feature.ts';
import {mail} from './core/mail/feature.ts';
import {sync} from './core/sync/feature.ts';
import {verbs} from './core/verbs/feature.ts';
import {batches} from './enrich/batches/feature.ts';
import {connectors} from './enrich/connectors/feature.ts';
import {evidence} from './enrich/evidence/feature.ts';
import {fill} from './enrich/fill/feature.ts';
import {fires} from './enrich/fires/feature.ts';
import {packs} from './enrich/packs/feature.ts';
import {prompts} from './enrich/prompts/feature.ts';
import {registers} from './enrich/registers/feature.ts';
import {sample} from './enrich/sample/feature.ts';
import {backups} from './ops/backup/feature.ts';
import {health} from './ops/health/feature.ts';
import {digests} from './review/digests/feature.ts';
import {entityPulse} from './review/entity-pulse/feature.ts';
import {organisation} from './review/organisation/feature.ts';
import {queue} from './review/queue/feature.ts';
import {matches} from './review/registers/feature.ts';
import {spotCheck} from './review/spot-check/feature.ts';
import {triage} from './review/triage/feature.ts';
import {updates} from './review/updates/feature.ts';
import {cleaning} from './sheets/cleaning/feature.ts';
import {duplicates} from './sheets/duplicates/feature.ts';
import {editing} from './sheets/editing/feature.ts';
import {erasing} from './sheets/erasing/feature.ts';
import {exporting} from './sheets/export/feature.ts';
import {history} from './sheets/history/feature.ts';
import {importing} from './sheets/import/feature.ts';
import {records} from './sheets/records/feature.ts';
import {team} from './sheets/team/feature.ts';
import {updating} from './sheets/update/feature.ts';
import {versions} from './sheets/versions/feature.ts';
import {windows} from './sheets/window/feature.ts';
import {sources} from './sources/feature.ts';

export const FEATURES: readonly Feature[] = [
  accounts,
  mail,
  health,
  backups,
  sync,
  records,
  windows,
  verbs,
  importing,
  updating,
  exporting,
  fires,
  history,
  sample,
  connectors,
  packs,
  batches,
  fill,
  evidence,
  registers,
  matches,
  triage,
  entityPulse,
  updates,
  queue,
  organisation,
  digests,
  spotCheck,
  editing,
  cleaning,
  erasing,
  duplicates,
  team,
  prompts,
  versions,
  sources,
  api,
  chat,
  workflow,
];
