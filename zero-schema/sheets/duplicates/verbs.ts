export * from '../views/verbs.ts';
export * from './duplicate-verbs.ts';
