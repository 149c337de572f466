import type {FoundItem} from '../../../connectors/connector.ts';
import type {ConversationResult} from '../../../connectors/http/converse.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {FireJob} from '../fires/hooks.ts';
import {readsSites} from '../fires/visits.ts';
import {keepSnapshot} from '../pages/snapshots.ts';
import type {Found} from './store-items.ts';

/** The exchange that an item was read from. A link that was never opened rests on the page that led to it. */
function placeOf(item: FoundItem, {exchanges, bodies}: ConversationResult): number {
  const answered = exchanges.flatMap(({status, request, finalUrl}, at) =>
    bodies[at] && status !== null && status < 400 ? {at, key: urlKey(finalUrl ?? request.url)} : [],
  );
  const own = answered.findLast(({key}) => key === urlKey(item.url));
  return (own ?? (item.value ? answered.at(-1) : answered[0]))?.at ?? -1;
}

/** Gives each value, and each single link from a site, the snapshot that it was read from. */
export async function citePages(sql: Sql, {fire, pack}: FireJob, result: ConversationResult): Promise<Found[]> {
  const isCited = pack.shape === 'single' && readsSites(fire.connector);
  const found: Found[] = [];
  for (const item of result.interpretation.items) {
    const body = item.value || isCited ? result.bodies[placeOf(item, result)] : undefined;
    found.push(body ? {...item, snapshotId: await keepSnapshot(sql, fire.workspaceId, body)} : item);
  }
  return found;
}
