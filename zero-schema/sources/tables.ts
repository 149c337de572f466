export const sourceTables = [] as const;

export const sourceRelationships = [] as const;
