export const workflowTables = [] as const;

export const workflowRelationships = [] as const;
