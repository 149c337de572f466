export const batchQueries = {};
