export const versionTables = [] as const;

export const versionRelationships = [] as const;
