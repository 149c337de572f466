export const pulseQueries = {};
