import {readFile} from 'node:fs/promises';
import {basename, parse} from 'node:path';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {attachBundle} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import {firstWorkspace} from '../../core/accounts/workspaces.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {awaitImport} from '../../sheets/import/await-import.ts';
import {storeUpload} from '../../sheets/import/uploads.ts';
import {readTable} from '../../sheets/tables/read-table.ts';
import {checkOutput, type OutputOptions, writeOutput} from './enrich-output.ts';
import {acceptAbove, fireAll} from './enrich-rows.ts';
import {type ReadingFlags, readOptionsOf} from './reading-flags.ts';
import {withServices} from './with-services.ts';

const STOPPED_EARLY = 3;

export type EnrichOptions = ReadingFlags &
  OutputOptions & {
    pack: string;
    acceptAbove?: number;
    budget?: number;
    nameColumn?: string;
    urlColumn?: string;
  };

async function findBundle(services: Services, actor: Actor, key: string): Promise<Bundle> {
  const bundles = bundlesOf(await inTransaction(services, ({tx}) => getPacks({tx, actor})));
  const bundle = bundles.find(each => each.key === key);
  if (bundle) return bundle;
  throw new Error(`There is no pack called ${key}. There are: ${bundles.map(each => each.key).join(', ')}.`);
}

export async function enrich(file: string, options: EnrichOptions): Promise<void> {
  // Mistakes in the command are found before anything is started or fired.
  const bytes = await readFile(file);
  await checkOutput(file, options.out);
  const reading = readOptionsOf(options);
  const table = await readTable(bytes, reading);
  for (const warning of table.warnings) console.error(`Note: ${warning}`);
  const {nameColumn = table.nameColumn, urlColumn = table.urlColumn} = options;
  if (urlColumn === null && options.pack !== 'website') {
    throw new Error(`No column of websites was found. Name one with --url-column: ${table.columns.join(', ')}.`);
  }

  await withServices({jobs: true}, async (services, signal) => {
    const {sql, settings} = services;
    const actor: Actor = {userId: null, workspaceId: await firstWorkspace(sql), role: 'owner', via: 'cli'};
    const bundle = await findBundle(services, actor, options.pack);
    const uploadId = await storeUpload(sql, actor.workspaceId, basename(file), bytes);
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
    await callVerb(services, actor, attachBundle, {sheetId, bundleKey: bundle.key});

    const job = {services, actor, sheetId, bundle, signal};
    const triedAll = await fireAll(job, options.budget ?? 0);
    if (options.acceptAbove !== undefined) await acceptAbove(job, options.acceptAbove);

    const {sheet, columns} = await inTransaction(services, ({tx}) => getFilterContext({tx, actor}, sheetId));
    const targets = bundle.packs.flatMap(pack => bindPack(pack, sheet, columns).target ?? []);
    const columnIds = [...new Set([...columns.slice(0, table.columns.length), ...targets].map(({id}) => id))];
    await writeOutput(job, columnIds, options);
    if (!triedAll) process.exitCode = STOPPED_EARLY;
    console.error(`Wrote ${options.out}. With Winnow started, review it at ${settings.publicUrl}/sheets/${sheetId}`);
  });
}
