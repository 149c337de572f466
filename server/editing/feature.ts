import {duplicateSheet} from '../../zero-schema/editing/verbs.ts';
import type {Feature} from '../feature.ts';
import {implement} from '../verbs/handler.ts';
import {copyRecords} from './copy-records.ts';
import {copySheet} from './copy-sheet.ts';

export const editing: Feature = {handlers: [implement(duplicateSheet, copySheet)], tasks: [copyRecords]};
