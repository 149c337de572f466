export const pulseTables = [] as const;

export const pulseRelationships = [] as const;
