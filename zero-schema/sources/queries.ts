export const sourceQueries = {};
