import {EnvironmentSchema} from '../../server/core/settings.ts';
import {CATALOGUE} from '../../zero-schema/catalogue.ts';
import {code, generatedPage, table} from './markdown.ts';

type ServerSetting = keyof typeof EnvironmentSchema.shape;
/** `usual` is for a default that the launcher works out, and the schema therefore lacks. */
type About = [means: string, usual?: string];

const SECRET = 'from `secrets.json`';

const SERVER: Record<ServerSetting, About> = {
  PORT: ['The one port that browsers use. The inner ports are chosen free, and stay on loopback'],
  HOST: ['Where the server listens. `0.0.0.0` opens it to the network'],
  WINNOW_PUBLIC_URL: ['The address that people open, and that links in mail begin with', '`http://localhost:PORT`'],
  WINNOW_DATA_DIR: ['[The data folder](../start/install.md#the-data-folder)', 'in `~/.local/share`'],
  DATABASE_URL: ['[Your own Postgres](../running/deploying.md#your-own-postgres)', 'a private cluster'],
  WINNOW_BACKUP_DIR: ['Where daily backups go. Another disk is safest', '`backups` in the data folder'],
  WINNOW_BACKUP_DAYS: ['How many days’ backups are kept. `0` switches them off'],
  WINNOW_ALLOW_HOSTS: ['[Private hosts](../running/network.md#addresses) that Winnow may reach'],
  WINNOW_CONTACT: ['An address at which a site’s owner can reach you. It is sent in the User-Agent'],
  WINNOW_CONCURRENCY: ['How many jobs of one kind a worker runs at once'],
  WINNOW_MODEL_CONCURRENCY: ['How many requests each process sends to a model at once', '`2` if it has no key'],
  WINNOW_THINKING_TOKENS: ['The tokens that a model may think for in chat, scoring and reviews'],
  WINNOW_WORKER_PORT: ['A port on which a worker answers [health checks](../running/trouble.md#health)'],
  WINNOW_ZERO_URL: ['Where zero-cache is, if you run the processes yourself', 'set by `winnow start`'],
  LOG_LEVEL: ['`debug`, `info`, `warn`, `error` or `silent`'],
  WINNOW_AUTH_SECRET: ['Signs logins. At least 32 characters', SECRET],
  WINNOW_ENCRYPTION_KEY: ['Encrypts stored keys and passwords. 64 hexadecimal digits', SECRET],
  WINNOW_ZERO_KEY: ['Lets zero-cache call the server. At least 16 characters', SECRET],
  WINNOW_SETUP_TOKEN: ['Ends the link that creates the first owner. At least 16 characters', SECRET],
};

/** Read by the launcher, a command, Node or the compose file. */
const OTHERS: Record<string, About> = {
  WINNOW_CHROMIUM: ['The Chromium that draws pages and sets PDFs, or `off`', 'the one on the `PATH`'],
  HTTP_PROXY: ['[A proxy](../running/network.md#proxies) for outside requests'],
  HTTPS_PROXY: ['The same for `https`', '`HTTP_PROXY`'],
  NO_PROXY: ['Hosts that are reached without it'],
  NODE_EXTRA_CA_CERTS: ['A file with certificate authorities of your own'],
  NODE_OPTIONS: ['`--max-old-space-size` sets how much memory zero-cache may use', 'half the machine’s'],
  XDG_DATA_HOME: ['Where data folders go', '`~/.local/share`'],
  XDG_CACHE_HOME: ['Where an installed package keeps the programs that it downloads', '`~/.cache`'],
  ZERO_NUM_SYNC_WORKERS: ['zero-cache’s processes for browsers. Its other tuning variables pass through too', '`1`'],
  ZERO_LOG_LEVEL: ['`info` logs every change sent to every browser, which slows a busy team', '`warn`'],
  WINNOW_TOKEN: ['The API token of `winnow mcp`'],
  WINNOW_URL: ['The Winnow that `winnow mcp` calls', 'the one running here'],
  WINNOW_LISTEN: ['With [Docker](../running/docker.md), the address and port to publish', '`127.0.0.1:4780`'],
  WINNOW_SYNC_HEAP_MB: ['With Docker, how much memory zero-cache may use', '`8192`'],
};

function defaultOf(name: ServerSetting): string {
  const {data} = EnvironmentSchema.shape[name].safeParse(undefined);
  return data === undefined || data === '' ? '' : code(String(data));
}

function serviceRows(): string[][] {
  const accounts = Map.groupBy(Object.values(CATALOGUE), ({account}) => account);
  return [...accounts.values()].flatMap(same => {
    const {keyEnv, baseUrlEnv, defaultBaseUrl} = same[0] ?? {};
    if (!keyEnv && !baseUrlEnv) return [];
    const variables = [keyEnv, baseUrlEnv, defaultBaseUrl].map(text => (text ? code(text) : ''));
    return [[same.map(({label}) => label).join(', '), ...variables]];
  });
}

const HEADERS = ['Variable', 'Means', 'Default'];

export const settingReference = (): string =>
  generatedPage('Settings', [
    'Winnow needs none of these. Set one in the environment, as in `PORT=8080 npm start`, or with Docker in `.env`. A wrong value stops the start, with a message that names it.',
    '## The server and the worker',
    table(
      HEADERS,
      Object.entries(SERVER).map(([name, [means, usual]]) => [
        code(name),
        means,
        usual ?? defaultOf(name as ServerSetting),
      ]),
    ),
    '## The machine and the commands',
    table(
      HEADERS,
      Object.entries(OTHERS).map(([name, [means, usual = '']]) => [code(name), means, usual]),
    ),
    '## Outside services',
    'These hold for every workspace. What an owner [enters in the app](../running/spending.md#keys) wins over them.',
    table(['Service', 'Key', 'Address', 'Default address'], serviceRows()),
  ]);
