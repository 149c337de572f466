import type {Destination} from '../../../zero-schema/sheets/export/format.ts';

export const DESTINATION_WORDS: readonly {destination: Destination; place: string; format: string; note: string}[] = [
  {destination: 'spreadsheet', place: 'A spreadsheet', format: 'XLSX', note: 'Every value stays as it is.'},
  {destination: 'crm', place: 'A CRM or database', format: 'Exact CSV', note: 'Every value stays as it is.'},
  {destination: 'unknown', place: 'Somewhere else', format: 'Guarded CSV', note: 'Marks what could run as a formula.'},
];
