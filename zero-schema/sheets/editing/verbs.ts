export * from './cell-verbs.ts';
export * from './column-verbs.ts';
export * from './record-verbs.ts';
export * from './sheet-verbs.ts';
