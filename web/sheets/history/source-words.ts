import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import type {Via} from '../../../zero-schema/core/verbs/actor.ts';
import type {CellSource} from '../../../zero-schema/sheets/records/cell.ts';

type NameOf = (userId: string | null) => string;

export function sourceWords({kind, by, connector, model, tried, rule}: CellSource, nameOf: NameOf): string {
  if (kind === 'typed') return `Entered by ${nameOf(by)}`;
  if (kind === 'model') return `Written by the model ${model}, confirmed by ${nameOf(by)}`;
  if (kind === 'repaired') return 'Repaired by the workflow';
  if (kind === 'no-data')
    return `Marked “no data” by ${nameOf(by)}${tried?.length ? ` after ${tried.join(', ')}` : ''}`;
  const finder = connector && (CATALOGUE[connector as ConnectorId]?.label ?? connector);
  if (rule) return `${finder ? `Found by ${finder}, accepted` : 'Accepted'} by rule (${rule}), not yet checked`;
  return finder ? `Found by ${finder}, accepted by ${nameOf(by)}` : `Accepted by ${nameOf(by)}`;
}

const WAYS: Record<Via, string> = {
  app: '',
  cli: ' · command line',
  rest: ' · API',
  mcp: ' · MCP',
  chat: ' · chat',
  workflow: ' · workflow',
};

/** How an event came about, when it was not a person in the app. */
export const wayWords = ({via, rule}: {via: Via; rule: string | null}): string =>
  WAYS[via] + (rule ? ` · rule: ${rule}` : '');
