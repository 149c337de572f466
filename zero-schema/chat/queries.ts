export const chatQueries = {};
