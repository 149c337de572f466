export const findingQueries = {};
