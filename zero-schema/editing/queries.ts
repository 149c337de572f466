export const editingQueries = {};
