export * from './read-verbs.ts';
export * from './token-verbs.ts';
