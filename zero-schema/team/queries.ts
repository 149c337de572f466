export const teamQueries = {};
