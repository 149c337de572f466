import * as v from 'valibot';
import {Text} from '../../core/verbs/args.ts';
import type {Comparison} from './identity.ts';

export const ROLES = [
  'id',
  'name',
  'aliases',
  'number',
  'website',
  'address',
  'street',
  'city',
  'region',
  'postcode',
  'country',
] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_WORDS: Record<Role, string> = {
  id: 'ID',
  name: 'Name',
  aliases: 'Other names',
  number: 'Registration number',
  website: 'Website',
  address: 'Whole address',
  street: 'Street',
  city: 'City',
  region: 'Region',
  postcode: 'Postcode',
  country: 'Country',
};

/** The headers of the columns that hold each thing. Columns in no role are kept too, to be filled in from. */
export const RolesSchema = v.record(v.picklist(ROLES), v.pipe(v.array(Text), v.maxLength(20)));
export type Roles = Partial<Record<Role, string[]>>;

export const KNOWN_REGISTERS = {
  irs: {
    name: 'IRS exempt organisations',
    covers: 'About two million US non-profits, with income, assets and field',
    url: 'https://www.irs.gov/charities-non-profits/exempt-organizations-business-master-file-extract-eo-bmf',
    how: 'Download the four regions (eo1.csv to eo4.csv), or only your states, and choose them together.',
  },
  ccew: {
    name: 'Charity Commission',
    covers: 'Charities in England and Wales, with income, activities and website',
    url: 'https://register-of-charities.charitycommission.gov.uk/register/full-register-download',
    how: 'Download the table “charity” as text. The zip file loads as it is.',
  },
} as const;
export type KnownRegister = keyof typeof KNOWN_REGISTERS;

export const nameForFile = (fileName: string, known: KnownRegister | null): string =>
  known ? KNOWN_REGISTERS[known].name : fileName.replace(/(?<=.)(?:\.[a-z]{2,4}){1,2}$/i, '');

/** How an edition's rows are read. */
export type Layout = {columns: string[]; roles: Roles; known: KnownRegister | null};

export type RegisterPreview = Layout & {rows: string[][]};

export type EditionSummary = {
  label: string;
  status: 'loading' | 'ready' | 'failed';
  error: string | null;
  layout: Layout;
  rowCount: number;
  /** Rows without an ID or a name. */
  skipped: number;
  percent: number;
  createdAt: number;
};

/** `next` is an edition that is loading, or that failed to. */
export type RegisterSummary = {
  id: string;
  name: string;
  isSample: boolean;
  edition: EditionSummary | null;
  next: EditionSummary | null;
};

/** A column as people read it, with codes in words. */
export type Fact = {column: string; label: string; value: string};

/** A row of a register beside a record. A match's item holds one as its details. */
export type Candidate = {
  id: string;
  name: string;
  /** Which register, edition and row. */
  citation: string;
  comparison: Comparison[];
  facts: Fact[];
};

export type RegisterEntry = Omit<Candidate, 'comparison'>;
