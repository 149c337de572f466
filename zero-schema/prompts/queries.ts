export const promptQueries = {};
