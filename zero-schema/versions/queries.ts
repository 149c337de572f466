export const versionQueries = {};
