export const queueQueries = {};
