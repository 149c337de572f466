export * from './duplicate-verbs.ts';
export * from './view-verbs.ts';
