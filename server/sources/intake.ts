import {isDeepStrictEqual} from 'node:util';
import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';
import {patchRow} from '../../zero-schema/core/verbs/rows.ts';
import {figure} from '../../zero-schema/core/words.ts';
import {createRecords} from '../../zero-schema/sheets/records/create-records.ts';
import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import type {Intake} from '../../zero-schema/sources/intake-verbs.ts';
import {getSources} from '../../zero-schema/sources/lookups.ts';
import {type Discovery, MAX_SOURCES} from '../../zero-schema/sources/model.ts';
import {addressOf} from '../../zero-schema/sources/source.ts';
import {jsonb} from '../core/database/sql.ts';
import type {ServerScope} from '../core/verbs/handler.ts';
import {queueChecks} from './check-source.ts';
import {rejectionFlags} from './rejections.ts';

export type Arrival = {url: string; title: string; origin: string; ways: Discovery[]};

export const keyOf = ({url}: {url: string}): string => urlKey(addressOf(url));

export function refuseOverflow(count: number): void {
  if (count <= MAX_SOURCES) return;
  const [most, asked] = [MAX_SOURCES, count].map(figure);
  throw new Refusal('limit', `A pool holds at most ${most} sources, and this would make ${asked}.`);
}

/** Adds candidates to an open pool and queues their checks. An address already there only gains the new ways. */
export async function addCandidates(scope: ServerScope, sheetId: string, arrivals: Arrival[]): Promise<Intake> {
  const {sql, actor} = scope;
  const sources = await getSources(scope, sheetId);
  const known = new Map(sources.map(source => [source.key, source]));
  const flags = await rejectionFlags(sql, actor.workspaceId);
  const distinct = [...Map.groupBy(arrivals, keyOf).values()].flatMap(same =>
    same[0] ? {...same[0], ways: same.flatMap(({ways}) => ways)} : [],
  );
  const fresh = distinct.filter(arrival => !known.has(keyOf(arrival)));
  refuseOverflow(sources.length + fresh.length);

  for (const arrival of distinct) {
    const gate = known.get(keyOf(arrival))?.gate;
    const more = arrival.ways.filter(way => !gate?.ways.some(other => isDeepStrictEqual(other, way)));
    if (!gate || more.length === 0) continue;
    // Once something other than an AI's prose has named it, it is an ordinary candidate.
    const origin = gate.origin === 'ai-take' ? arrival.origin : gate.origin;
    await patchRow(scope, 'sources', gate, {ways: [...gate.ways, ...more], origin});
  }

  const records = await createRecords(
    scope,
    sheetId,
    fresh.map(({url, title}) => ({
      [fieldColumnId(sheetId, 'url')]: url,
      [fieldColumnId(sheetId, 'claimed')]: title,
      [fieldColumnId(sheetId, 'sensitivity')]: 'internal_only',
    })),
  );
  const gates = fresh.map((arrival, index) => ({...arrival, id: records[index]?.id, flag: flags.get(keyOf(arrival))}));
  await sql`
    update sources s set origin = given.origin, ways = given.ways, flag = given.flag
    from jsonb_to_recordset(${jsonb(sql, gates)}) as given (id text, origin text, ways jsonb, flag text)
    where s.id = given.id`;
  await queueChecks(sql, sheetId, records);
  const flagged = distinct.filter(arrival => flags.has(keyOf(arrival))).length;
  return {sheetId, added: fresh.length, merged: distinct.length - fresh.length, flagged, warnings: []};
}
