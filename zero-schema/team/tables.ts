export const teamTables = [] as const;

export const teamRelationships = [] as const;
