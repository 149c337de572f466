import type {Mailbox} from '../../../zero-schema/core/mail/mail.ts';

/** A quoted name may hold a comma. */
const ENTRIES = /(?:"[^"\n]*"|[^,;\n])+/g;

/** Reads a list as mail programs write one. Anything that is no address comes back as it is, to be refused by name. */
export function readRecipients(text: string): Mailbox[] {
  const recipients: Mailbox[] = [];
  for (const line of text.split(/[;\n]/)) {
    // In "Surname, First <address>", the comma belongs to the name.
    let surname = '';
    for (const entry of line.match(ENTRIES)?.map(each => each.trim()) ?? []) {
      const [, name, email] = /^(.*)<([^<>]*)>$/.exec(entry) ?? [];
      if (email !== undefined)
        recipients.push({name: `${surname}${name}`.trim().replace(/^"(.*)"$/, '$1'), email: email.trim()});
      else if (entry.includes('@')) recipients.push({name: '', email: `${surname}${entry}`});
      surname = email === undefined && entry && !entry.includes('@') ? `${surname}${entry}, ` : '';
    }
    if (surname) recipients.push({name: '', email: surname.slice(0, -2)});
  }
  return recipients;
}

export const writeRecipients = (recipients: readonly Mailbox[]): string =>
  recipients.map(({name, email}) => (name ? `${name} <${email}>` : email)).join('\n');
