export const editingTables = [] as const;

export const editingRelationships = [] as const;
