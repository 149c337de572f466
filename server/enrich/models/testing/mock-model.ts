import {REPLIES, type Trouble} from '../../../../connectors/providers/model/testing/protocols.ts';
import type {Protocol} from '../../../../zero-schema/enrich/prompts/models.ts';
import {jsonb, type Sql} from '../../../core/database/sql.ts';
import {startMockSite} from '../../../testing/mock-site.ts';

export const MOCK_MODELS = [
  {id: 'mock-small', inputPrice: 1, outputPrice: 5},
  {id: 'mock-large', inputPrice: 10, outputPrice: 50},
];

const PATHS: Record<string, Protocol> = {'/v1/messages': 'anthropic', '/v1/chat/completions': 'openai'};

/** One request, read the same way whichever protocol carried it. `prompt` is the last message. */
export type Asked = {protocol: Protocol; model: string; system: string; prompt: string; schema?: object; body: string};

/** Text, an object to be sent as JSON text, or `{trouble}`. */
type Script = (asked: Asked) => string | {trouble: Trouble} | object | Promise<string | object>;

function read(protocol: Protocol, body: string): Asked {
  const {model, system = [], messages, output_config, response_format} = JSON.parse(body);
  const slabs = [...system.map(slab => slab.text), ...messages.filter(m => m.role === 'system').map(m => m.content)];
  const schema = output_config?.format.schema ?? response_format?.json_schema.schema;
  return {protocol, model, system: slabs.join('\n\n'), prompt: messages.at(-1).content, schema, body};
}

/** A model server on 127.0.0.2 that speaks both protocols. `answerWith` replaces its script. */
export async function startMockModel(firstScript: Script = () => 'OK') {
  let script = firstScript;
  const asked: Asked[] = [];
  const site = await startMockSite(async ({url, headers, body}, response) => {
    const protocol = PATHS[url.pathname];
    if (!protocol) return response.writeHead(404).end();
    if (protocol === 'anthropic' && !headers['anthropic-version']) return response.writeHead(400).end();
    const request = read(protocol, body);
    asked.push(request);
    const answer = await script(request);
    const reply =
      typeof answer === 'object' && 'trouble' in answer
        ? REPLIES[protocol][answer.trouble]
        : REPLIES[protocol].says(typeof answer === 'string' ? answer : JSON.stringify(answer));
    const wait = reply.status === 200 ? {} : {'retry-after': '0'};
    response.writeHead(reply.status, {'content-type': 'application/json', ...wait}).end(JSON.stringify(reply.body));
  });
  return {
    ...site,
    asked,
    answerWith(next: Script) {
      script = next;
    },
    /** Makes this server the workspace's model. */
    async useIn(sql: Sql, workspaceId: string, protocol: Protocol = 'anthropic') {
      await sql`
        insert into connector_accounts (id, workspace_id, account, base_url)
        values (${`${workspaceId}:model`}, ${workspaceId}, 'model', ${site.url})
        on conflict (workspace_id, account) do update set base_url = excluded.base_url`;
      await sql`
        insert into model_settings (id, workspace_id, protocol, models)
        values (${workspaceId}, ${workspaceId}, ${protocol}, ${jsonb(sql, MOCK_MODELS)})
        on conflict (id) do update set protocol = excluded.protocol`;
    },
  };
}
