import type * as v from 'valibot';
import {CATALOGUE, CONNECTOR_IDS} from '../../../zero-schema/catalogue.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {seal} from '../../core/secrets.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getCredentials, keyPurpose, originOf, serverAddress} from './accounts.ts';

/** The message never repeats the text, which may hold a pasted secret. */
function readAddress(text: string): string {
  const url = URL.parse(/^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refusal('invalid', 'The address must be a web address, such as https://search.example.org.');
  }
  if (url.username || url.password || url.search) {
    throw new Refusal(
      'invalid',
      'Everyone here can see the address, so leave out any password and anything after “?”.',
    );
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, '');
}

export async function configure(
  scope: ServerScope,
  args: v.InferOutput<typeof configureConnector.args>,
): Promise<void> {
  const {sql, actor, services} = scope;
  const {workspaceId} = actor;
  const {account, baseUrl, keepKey, acceptTerms} = args;
  const connector = CONNECTOR_IDS.find(id => CATALOGUE[id].account === account);
  if (!connector) throw new Refusal('not-found', 'There is no such connector.');
  const info = CATALOGUE[connector];
  if (baseUrl && !info.baseUrlEnv) throw new Refusal('invalid', `${info.label} has no address to set.`);
  if (args.key && info.key === 'none') throw new Refusal('invalid', `${info.label} takes no key.`);

  // This also locks the row, so that an address and a key saved at the same moment cannot be mismatched.
  await sql`
    insert into connector_accounts (id, workspace_id, account, configured_at)
    values (${`${workspaceId}:${account}`}, ${workspaceId}, ${account}, now())
    on conflict (workspace_id, account) do update set configured_at = now()`;
  const row = sql`workspace_id = ${workspaceId} and account = ${account}`;
  const before = await getCredentials(scope, {workspaceId, isSample: false}, connector);
  const usual = serverAddress(services.settings.env, info);
  const address = baseUrl === undefined ? before.baseUrl : baseUrl ? readAddress(baseUrl) : usual;
  const done: string[] = [];
  if (address !== before.baseUrl) {
    await sql`update connector_accounts set base_url = ${address === usual ? null : address} where ${row}`;
    done.push(`set the address to ${address || 'nothing'}`);
  }

  let {key} = args;
  if (key === undefined && before.keySource === 'stored' && originOf(address) !== originOf(before.baseUrl)) {
    if (!keepKey) {
      throw new Refusal(
        'conflict',
        `The stored key was given for ${originOf(before.baseUrl)}. Enter a key for ${originOf(address)}, ` +
          'remove the stored one, or confirm that it may be sent there.',
      );
    }
    key = before.key;
  }
  if (key !== undefined) {
    await sql`delete from connector_keys where ${row}`;
    if (key) {
      const sealed = seal(services.settings, key, keyPurpose(workspaceId, account, address));
      await sql`insert into connector_keys (workspace_id, account, sealed) values (${workspaceId}, ${account}, ${sealed})`;
    }
    await sql`update connector_accounts set has_key = ${!!key} where ${row}`;
    done.push(!key ? 'removed the key' : args.key ? 'stored a key' : 'let the key go to the new address');
  }
  if (acceptTerms !== undefined && info.terms) {
    await sql`update connector_accounts set terms_accepted_at = case when ${acceptTerms} then now() end where ${row}`;
    done.push(acceptTerms ? 'acknowledged the terms' : 'withdrew from the terms');
  }
  scope.journal.summary = `${done.join(' and ') || 'changed nothing'} for ${info.label}`;
}
