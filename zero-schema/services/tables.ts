export const serviceTables = [] as const;

export const serviceRelationships = [] as const;
