import {duplicateSheet} from '../../../zero-schema/sheets/editing/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {copyRecords} from './copy-records.ts';
import {copySheet} from './copy-sheet.ts';

export const editing: Feature = {handlers: [implement(duplicateSheet, copySheet)], tasks: [copyRecords]};
