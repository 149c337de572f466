export const serviceQueries = {};
