import {readFile} from 'node:fs/promises';
import type {ConnectorInput, Interpretation} from '../../../connectors/connector.ts';
import {CONNECTORS} from '../../../connectors/registry.ts';
import {anyFieldFor, CATALOGUE, isConnectorId} from '../../../zero-schema/catalogue.ts';

/** A saved reply has lost its address, so relative links resolve against this one. */
const UNKNOWN_ADDRESS = 'https://unknown.invalid/';

/** What a connector makes of a reply, before any pack's judge. */
export async function inspectReply(id: string, file: string, options: {status: string}): Promise<Interpretation> {
  const connector = isConnectorId(id) && CONNECTORS[id];
  if (!connector) throw new Error(`There is no connector "${id}". Choose from: ${Object.keys(CONNECTORS).join(', ')}.`);
  if (!/^[1-5]\d\d$/.test(options.status)) throw new Error(`--status must be an HTTP status, not "${options.status}".`);
  const {defaultBaseUrl, key} = CATALOGUE[id];
  const input: ConnectorInput = {
    name: '',
    website: null,
    want: id === 'wikidata' ? 'links' : anyFieldFor(id),
    params: {},
    baseUrl: defaultBaseUrl ?? '',
    hasKey: key === 'required',
    contact: '',
    now: new Date(),
  };
  const url = defaultBaseUrl ?? UNKNOWN_ADDRESS;
  const body = await readFile(file);
  return connector.interpret({ok: true, url, status: Number(options.status), headers: {}, body}, input);
}
