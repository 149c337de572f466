export const queueTables = [] as const;

export const queueRelationships = [] as const;
