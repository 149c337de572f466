import * as v from 'valibot';

export const FileFormatSchema = v.object({
  format: v.optional(v.picklist(['csv', 'xlsx'])),
  /** For CSV: "safe" stops text from running as a formula in a spreadsheet, and "exact" changes no cell. */
  style: v.optional(v.picklist(['safe', 'exact']), 'safe'),
});

export type FileFormat = v.InferOutput<typeof FileFormatSchema>;

/** Where a file is going, which decides its format. */
export const DESTINATIONS = {
  spreadsheet: {format: 'xlsx', style: 'safe'},
  crm: {format: 'csv', style: 'exact'},
  unknown: {format: 'csv', style: 'safe'},
} as const satisfies Record<string, FileFormat>;

export type Destination = keyof typeof DESTINATIONS;

export const destinationOf = ({format, style}: FileFormat): Destination =>
  format === 'xlsx' ? 'spreadsheet' : style === 'exact' ? 'crm' : 'unknown';
