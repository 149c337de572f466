export const batchTables = [] as const;

export const batchRelationships = [] as const;
