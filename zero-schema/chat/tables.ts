export const chatTables = [] as const;

export const chatRelationships = [] as const;
