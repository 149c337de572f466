import * as api from './automation/api/verbs.ts';
import * as chat from './automation/chat/verbs.ts';
import * as workflow from './automation/workflow/verbs.ts';
import * as workspaces from './core/accounts/verbs.ts';
import * as history from './core/history/verbs.ts';
import * as mail from './core/mail/verbs.ts';
import type {Verb} from './core/verbs/verb.ts';
import * as batches from './enrich/batches/verbs.ts';
import * as connectors from './enrich/connectors/verbs.ts';
import * as evidence from './enrich/evidence/verbs.ts';
import * as fill from './enrich/fill/verbs.ts';
import * as fires from './enrich/fires/verbs.ts';
import * as packs from './enrich/packs/verbs.ts';
import * as prompts from './enrich/prompts/verbs.ts';
import * as registers from './enrich/registers/verbs.ts';
import * as digests from './review/digests/verbs.ts';
import * as pulse from './review/entity-pulse/verbs.ts';
import * as organisation from './review/organisation/verbs.ts';
import * as queue from './review/queue/verbs.ts';
import * as responses from './review/responses/verbs.ts';
import * as spotCheck from './review/spot-check/verbs.ts';
import * as curation from './review/triage/verbs.ts';
import * as updates from './review/updates/verbs.ts';
import * as cleaning from './sheets/cleaning/verbs.ts';
import * as duplicates from './sheets/duplicates/verbs.ts';
import * as editing from './sheets/editing/verbs.ts';
import * as erasing from './sheets/erasing/verbs.ts';
import * as exporting from './sheets/export/verbs.ts';
import * as cellHistory from './sheets/history/verbs.ts';
import * as imports from './sheets/import/verbs.ts';
import * as sheets from './sheets/records/verbs.ts';
import * as team from './sheets/team/verbs.ts';
import * as updating from './sheets/update/verbs.ts';
import * as versions from './sheets/versions/verbs.ts';
import * as views from './sheets/views/verbs.ts';
import * as sources from './sources/verbs.ts';

/** Modules that export nothing but verbs. */
const MODULES: Record<string, Verb>[] = [
  workspaces,
  mail,
  imports,
  updating,
  sheets,
  fires,
  curation,
  cellHistory,
  history,
  batches,
  fill,
  evidence,
  connectors,
  pulse,
  updates,
  queue,
  spotCheck,
  editing,
  cleaning,
  erasing,
  duplicates,
  views,
  team,
  responses,
  organisation,
  digests,
  prompts,
  registers,
  versions,
  sources,
  chat,
  workflow,
  exporting,
  packs,
  api,
];

export const VERBS: readonly Verb[] = MODULES.flatMap(module => Object.values(module));

const byName = new Map<string, Verb>(VERBS.map(verb => [verb.name, verb]));

export const findVerb = (name: string): Verb | undefined => byName.get(name);
