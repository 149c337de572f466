export * from './model-verbs.ts';
