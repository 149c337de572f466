export const exportTables = [] as const;

export const exportRelationships = [] as const;
