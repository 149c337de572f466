import type * as v from 'valibot';
import {parseAllowList, plainHost} from '../../../connectors/http/addresses.ts';
import {explainError} from '../../../connectors/http/failure.ts';
import {guardUrl} from '../../../connectors/http/guard.ts';
import type {MailSettings} from '../../../zero-schema/core/mail/mail.ts';
import type {configureMail} from '../../../zero-schema/core/mail/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../database/sql.ts';
import {seal, unseal} from '../secrets.ts';
import type {Services} from '../services.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {addressOf} from './smtp.ts';

const passwordPurpose = (workspaceId: string, {host, user}: MailSettings): string =>
  JSON.stringify(['mail', workspaceId, host, user]);

export async function getMailSettings(sql: Sql, workspaceId: string): Promise<MailSettings | null> {
  const [settings] = await sql<MailSettings[]>`
    select host, port, security, user_name as user, mentions,
      json_build_object('name', from_name, 'email', from_email) as from
    from mail_settings where workspace_id = ${workspaceId}`;
  return settings ?? null;
}

/** Undefined unless a password was stored for this very server and user. */
export async function passwordFor(
  {sql, settings}: Pick<Services, 'settings'> & {sql: Sql},
  workspaceId: string,
  mail: MailSettings,
): Promise<string | undefined> {
  const [row] = await sql<
    {sealed: string | null}[]
  >`select sealed from mail_settings where workspace_id = ${workspaceId}`;
  return row?.sealed ? unseal(settings, row.sealed, passwordPurpose(workspaceId, mail)) : undefined;
}

/** Says now what sending would find out later. A name is checked again at each connection. */
function checkServer(mail: MailSettings, allowHosts: string): void {
  const address = addressOf(mail);
  if (!address) throw new Refusal('invalid', `${mail.host} is not a server’s name.`);
  const allows = parseAllowList(allowHosts);
  try {
    guardUrl(address, allows, false);
  } catch (error) {
    throw new Refusal('invalid', explainError(error, address).message);
  }
  if (mail.user && mail.security === 'none' && !allows(plainHost(address.hostname), mail.port)) {
    throw new Refusal(
      'invalid',
      'Without encryption, a password goes only to a server that is listed in WINNOW_ALLOW_HOSTS. Choose STARTTLS or TLS.',
    );
  }
}

export async function storeMailSettings(
  {sql, actor: {workspaceId}, services: {settings}, journal}: ServerScope,
  {password: given, ...mail}: v.InferOutput<typeof configureMail.args>,
): Promise<void> {
  const {host, port, security, user, from, mentions} = mail;
  checkServer(mail, settings.WINNOW_ALLOW_HOSTS);
  if (given && !user) throw new Refusal('invalid', 'Enter the user name that this password belongs to.');
  const password = given || (await passwordFor({sql, settings}, workspaceId, mail));
  if (user && !password) throw new Refusal('invalid', `Enter the password of ${user} at ${host}.`);
  const sealed = password ? seal(settings, password, passwordPurpose(workspaceId, mail)) : null;
  const row = {host, port, security, user_name: user, sealed, from_name: from.name, from_email: from.email, mentions};
  await sql`
    insert into mail_settings ${sql({workspace_id: workspaceId, ...row})}
    on conflict (workspace_id) do update set ${sql(row)}`;
  journal.summary = `set the mail server to ${host}`;
}
