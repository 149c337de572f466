/** Surest first. */
export const REASONS = ['match', 'name-and-website', 'name', 'website', 'name-only'] as const;
export type DuplicateGroup = {reason: (typeof REASONS)[number]; recordIds: string[]};
