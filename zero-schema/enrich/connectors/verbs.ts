import * as v from 'valibot';
import {CATALOGUE, CONNECTOR_IDS} from '../../catalogue.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {ConnectorsReport} from './report.ts';

const ACCOUNTS = [...new Set(Object.values(CATALOGUE).map(info => info.account))];

// Each check has a message of its own, since valibot's would repeat the value.
const Key = v.pipe(
  v.string('must be text'),
  v.trim(),
  v.regex(/^[ -~]{0,4000}$/, 'may hold only plain letters, digits and signs, on one line. Copy it again'),
);
const Address = v.pipe(v.string('must be text'), v.trim(), v.maxLength(2000, 'is too long'));

export const configureConnector = defineVerb({
  name: 'connector.configure',
  description:
    "Sets a service's address or key, or acknowledges its terms. What is left out stays; null clears. A stored key " +
    'follows the address to another host only with `keepKey`.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({
    account: v.picklist(ACCOUNTS, `must be one of ${ACCOUNTS.join(', ')}`),
    baseUrl: v.optional(v.nullable(Address)),
    key: v.optional(v.nullable(Key)),
    keepKey: v.optional(v.boolean()),
    acceptTerms: v.optional(v.boolean()),
  }),
});

export const setContact = defineVerb({
  name: 'connector.set_contact',
  description: "Sets the e-mail or web address that the workspace's requests carry. Empty goes back to the server's.",
  role: 'owner',
  effect: 'change',
  args: v.object({
    contact: v.pipe(
      v.string(),
      v.trim(),
      v.regex(/^(?!.*[()\\])[ -~]{0,200}$/, 'must be an e-mail or web address in plain letters, without brackets'),
    ),
  }),
});

export const listConnectors = defineVerb({
  name: 'connector.list',
  description: "Lists every connector with its address, what it still needs, its last answer and this month's spend.",
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<ConnectorsReport>(),
});

export const testConnector = defineVerb({
  name: 'connector.test',
  description: 'Sends a connector one small question to see whether it works. A paid one may charge for it.',
  role: 'owner',
  effect: 'run',
  args: v.object({connector: v.picklist(CONNECTOR_IDS.filter(id => id !== 'model' && id !== 'register'))}),
  returns: returns<{testId: string}>(),
});
