export const findingTables = [] as const;

export const findingRelationships = [] as const;
