import * as v from 'valibot';
import {CATALOGUE} from '../fires/catalogue.ts';
import {defineVerb} from '../verbs/verb.ts';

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
