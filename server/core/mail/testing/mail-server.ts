import {once} from 'node:events';
import type {AddressInfo} from 'node:net';
import {type ParsedMail, simpleParser} from 'mailparser';
import {SMTPServer, type SMTPServerOptions} from 'smtp-server';

export const MAIL_PASSWORD = 'the mailbox’s own password';

type Options = SMTPServerOptions & {host?: string};

/** A real SMTP server on loopback, which keeps what it is given. It has no mailbox for an address that starts with "nobody". */
export async function startMailServer({host = '127.0.0.2', ...options}: Options = {}) {
  const received: (ParsedMail & {recipients: string[]})[] = [];
  const state = {connections: 0, hangsUp: false};
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: options.cert ? [] : ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({username, password}, _, done) =>
      password === MAIL_PASSWORD ? done(null, {user: username}) : done(new Error('Wrong password')),
    onRcptTo: ({address}, _, done) => done(address.startsWith('nobody') ? new Error('No such mailbox') : undefined),
    async onData(stream, session, done) {
      received.push({...(await simpleParser(stream)), recipients: session.envelope.rcptTo.map(({address}) => address)});
      if (!state.hangsUp) return done();
      for (const connection of server.connections) connection.close();
    },
    ...options,
  });
  server.on('error', () => {});
  server.server.on('connection', () => state.connections++);
  await once(server.listen(0, host), 'listening');
  const {port} = server.server.address() as AddressInfo;
  const from = {name: 'Research desk', email: 'desk@team.test'};
  return {
    received,
    state,
    /** For mail.configure. */
    settings: {host, port, security: 'none' as const, user: 'desk', password: MAIL_PASSWORD, from},
    close: () => new Promise<void>(resolve => server.close(resolve)),
  };
}
