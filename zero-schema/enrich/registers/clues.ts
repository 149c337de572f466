import {oncePerText} from '../../core/remember.ts';
import {cellText} from '../../sheets/records/cell.ts';
import type {Subject} from '../fires/templates.ts';
import type {Identity} from './identity.ts';
import type {Role} from './register.ts';
import {identityFrom, roleOfHeader} from './roles.ts';

const roleOf = oncePerText((header: string): Role | '' => roleOfHeader(header) ?? '');

const LONGEST_CLUE = 1000;
const FROM_A_MATCH = ['register', 'propublica', 'ror', 'reconcile'];

/**
 * What else a record says of itself, by its columns' headers: aliases, numbers and the parts of an address, one a
 * line. What a match filled in and nobody has checked is left out, since it would only confirm that match.
 */
export function cluesOf({record, columns}: Pick<Subject, 'record' | 'columns'>): Record<string, string> {
  const clues: Record<string, string> = {};
  for (const {id, name} of columns) {
    const [role, text] = [roleOf(name), cellText(record, id).trim().slice(0, LONGEST_CLUE).toWellFormed()];
    const {connector = '', rule} = record.sources[id] ?? {};
    if (role && text && !(rule && FROM_A_MATCH.includes(connector)))
      clues[role] = clues[role] ? `${clues[role]}\n${text}` : text;
  }
  return clues;
}

/** The organisation that a fire asks about. */
export function identityAsked({
  name,
  website,
  params,
}: {
  name: string;
  website: string | null;
  params: Record<string, string>;
}): Identity {
  const known: Record<string, string | undefined> = {
    ...params,
    name: params.query?.trim() || name,
    website: website ?? '',
  };
  return identityFrom(role =>
    (role === 'name' ? [known.name ?? ''] : (known[role] ?? '').split('\n')).filter(text => text.trim()),
  );
}
