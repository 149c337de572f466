export const workflowQueries = {};
