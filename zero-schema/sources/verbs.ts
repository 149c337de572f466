export * from './curating-verbs.ts';
export * from './intake-verbs.ts';
export * from './output-verbs.ts';
export * from './ranking-verbs.ts';
