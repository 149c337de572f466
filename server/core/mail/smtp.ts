import {lookup} from 'node:dns/promises';
import {once} from 'node:events';
import {connect, isIPv6, type Socket} from 'node:net';
import {parseAllowList, plainHost} from '../../../connectors/http/addresses.ts';
import {explainError} from '../../../connectors/http/failure.ts';
import {guardedLookup, guardUrl} from '../../../connectors/http/guard.ts';
import type {Mailbox, MailSettings} from '../../../zero-schema/core/mail/mail.ts';
import type {Outcome} from './deliveries.ts';

export type Account = MailSettings & {password: string};
export type Message = {to: Mailbox; replyTo?: Mailbox; subject: string; text: string; html?: string};

const CONNECT_MS = 10_000;
const SILENCE_MS = 60_000;

/** The server as the guard for outside requests reads it. Null if its name cannot be one. */
export const addressOf = ({host, port}: Pick<MailSettings, 'host' | 'port'>): URL | null =>
  URL.parse(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`);

/** Winnow opens the socket itself, so that a name cannot lead to a private address once it has been checked. */
async function openSocket(address: URL, port: number, allowHosts: string): Promise<Socket> {
  const allows = parseAllowList(allowHosts);
  guardUrl(address, allows, false);
  const guarded = guardedLookup({allows, resolve: name => lookup(name, {all: true})}, port);
  const socket = connect({host: plainHost(address.hostname), port, lookup: guarded});
  const timer = setTimeout(
    () => socket.destroy(Object.assign(new Error('Timed out'), {code: 'ETIMEDOUT'})),
    CONNECT_MS,
  );
  await once(socket, 'connect').finally(() => clearTimeout(timer));
  return socket;
}

const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').trim();

const header = ({name, email}: Mailbox): {name: string; address: string} => ({name: oneLine(name), address: email});

type SmtpError = Error & {code?: string; response?: string; responseCode?: number; reason?: string};

function problemWords({code, response, message, reason}: SmtpError, {host, password}: Account): string {
  const said = oneLine(response ?? reason ?? message);
  const detail = (password ? said.replaceAll(password, '(your password)') : said).slice(0, 300).toWellFormed();
  if (code === 'EAUTH') return `${host} did not accept the user name and password: ${detail}`;
  if (code === 'ETLS' || /certificate|SSL|TLS/.test(message))
    return `No secure connection to ${host} could be made. Check the port and the encryption: ${detail}`;
  if (response) return `${host} refused the message: ${detail}`;
  return `${host} stopped answering. Check the port and the encryption: ${detail}`;
}

/** Hands one message to the mail server. Network trouble comes back as an outcome; it is never thrown. */
export async function sendMail(account: Account, message: Message, allowHosts: string): Promise<Outcome> {
  const {host, port, security, user, password, from} = account;
  const address = addressOf(account);
  if (!address) return {status: 'failed', problem: `${host} is not a server’s name.`};
  const {createTransport} = await import('nodemailer');
  let socket: Socket;
  try {
    socket = await openSocket(address, port, allowHosts);
  } catch (error) {
    return {status: 'failed', problem: explainError(error, address).message};
  }

  const transport = createTransport({
    host,
    port,
    getSocket: (_, done) => done(null, {connection: socket}),
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: user ? {user, pass: password} : undefined,
    greetingTimeout: CONNECT_MS,
    socketTimeout: SILENCE_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  // nodemailer reads the message only once it has signed in. Until then nothing can have gone.
  let hasBegun = false;
  transport.use('stream', (mail, done) => {
    mail.message.processFunc(content => {
      hasBegun = true;
      return content;
    });
    done();
  });
  // nodemailer listens a moment later, and an error that nobody hears would end the process.
  socket.on('error', () => {});
  try {
    const {to, replyTo, subject, text, html} = message;
    const headers = {from: header(from), to: header(to), replyTo: replyTo && header(replyTo)};
    await transport.sendMail({...headers, subject: oneLine(subject), text, html});
    return {status: 'sent'};
  } catch (thrown) {
    const error = thrown as SmtpError;
    if (!hasBegun || error.responseCode) return {status: 'failed', problem: problemWords(error, account)};
    return {status: 'unsure', problem: `The connection to ${host} broke before it confirmed the message.`};
  } finally {
    socket.destroySoon();
  }
}
