export const promptTables = [] as const;

export const promptRelationships = [] as const;
