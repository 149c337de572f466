import {basename, parse} from 'node:path';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {builtInPack, bundlesOf} from '../../../zero-schema/packs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {firstWorkspace} from '../../core/accounts/workspaces.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {savedBundles} from '../../enrich/fill/saved-bundles.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {awaitImport} from '../../sheets/import/await-import.ts';
import {storeUpload} from '../../sheets/import/uploads.ts';
import {scanTable} from '../../sheets/tables/read-table.ts';
import {fileOnDisk} from '../../sheets/tables/table-file.ts';
import {checkOutput, type OutputOptions, writeOutput} from './enrich-output.ts';
import {REGISTER_MATCH, registerPackKey} from './enrich-register.ts';
import {acceptAbove, fireAll} from './enrich-rows.ts';
import {type ReadingFlags, readOptionsOf} from './reading-flags.ts';
import {withServices} from './with-services.ts';

const STOPPED_EARLY = 3;

export type EnrichOptions = ReadingFlags &
  OutputOptions & {
    pack: string;
    acceptAbove?: number;
    register?: string[];
    budget?: number;
    nameColumn?: string;
    urlColumn?: string;
  };

/** The packs that `--pack` names: by their own keys, a bundle's, or a saved bundle's. */
async function findPacks(services: Services, actor: Actor, keys: readonly string[]): Promise<string[]> {
  const packs = await inTransaction(services, ({tx}) => getPacks({tx, actor}));
  const known = new Map<string, readonly string[]>([
    ...(await savedBundles(services.sql, actor.workspaceId)).map(({key, packKeys}) => [key, packKeys] as const),
    ...packs.map(({key}) => [key, [key]] as const),
    ...bundlesOf(packs).map(bundle => [bundle.key, bundle.packs.map(({key}) => key)] as const),
  ]);
  const unknown = keys.find(key => !known.has(key));
  if (unknown !== undefined)
    throw new Error(`There is no pack called ${unknown}. There are: ${[...known.keys()].join(', ')}.`);
  return [...new Set(keys.flatMap(key => known.get(key) ?? []))];
}

export async function enrich(file: string, options: EnrichOptions): Promise<void> {
  // Mistakes in the command are found before anything is started or fired.
  const list = await fileOnDisk(file);
  await checkOutput(file, options.out);
  const reading = readOptionsOf(options);
  const table = await scanTable(list, reading);
  for (const warning of table.warnings) console.error(`Note: ${warning}`);
  const {nameColumn = table.nameColumn, urlColumn = table.urlColumn} = options;
  const keys = options.pack.split(',').map(key => key.trim());
  const findsWebsite = keys.some(key => {
    const pack = builtInPack(key);
    return pack && fieldOf(pack).isWebsite;
  });
  const matches = keys.some(key => key.startsWith(REGISTER_MATCH));
  if (options.register && !keys.includes(REGISTER_MATCH))
    throw new Error(`--register goes with --pack ${REGISTER_MATCH}.`);
  for (const path of options.register ?? []) await checkOutput(path, options.out);
  if (matches && nameColumn === null) {
    throw new Error(`No column of names was found. Name one with --name-column: ${table.columns.join(', ')}.`);
  }
  if (urlColumn === null && !findsWebsite && !keys.every(key => key.startsWith(REGISTER_MATCH))) {
    throw new Error(`No column of websites was found. Name one with --url-column: ${table.columns.join(', ')}.`);
  }

  await withServices({jobs: true}, async (services, signal) => {
    const {sql, settings} = services;
    const actor: Actor = {userId: null, workspaceId: await firstWorkspace(sql), role: 'owner', via: 'cli'};
    const packKeys = await findPacks(
      services,
      actor,
      keys.filter(key => key !== REGISTER_MATCH),
    );
    if (keys.includes(REGISTER_MATCH))
      packKeys.unshift(await registerPackKey({services, actor, signal}, options.register));
    const uploadId = await storeUpload(sql, actor.workspaceId, basename(file), list.bytes());
    const name = parse(file).name;
    const {sheetId, rowCount} = await callVerb(services, actor, importSheet, {
      uploadId,
      name,
      nameColumn,
      urlColumn,
      options: reading,
    });
    await awaitImport(sql, sheetId, signal);
    console.error(
      `Imported ${counted(rowCount, 'row')}. Names: ${nameColumn ?? 'none'}. Websites: ${urlColumn ?? 'none'}.`,
    );

    const job = {services, actor, sheetId, packKeys, signal};
    const triedAll = await fireAll(job, options.budget ?? 0);
    if (options.acceptAbove !== undefined) await acceptAbove(job, options.acceptAbove);

    const {sheet, columns} = await inTransaction(services, ({tx}) => getFilterContext({tx, actor}, sheetId));
    const targets = packKeys.flatMap(key => columns.find(({id}) => id === sheet.targets[key]) ?? []);
    const columnIds = [...new Set([...columns.slice(0, table.columns.length), ...targets].map(({id}) => id))];
    await writeOutput(job, columnIds, options);
    if (!triedAll) process.exitCode = STOPPED_EARLY;
    console.error(`Wrote ${options.out}. With Winnow started, review it at ${settings.publicUrl}/sheets/${sheetId}`);
  });
}
