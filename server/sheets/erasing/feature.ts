import type {Feature} from '../../core/feature.ts';
import {eraseRecordsHandler} from './erase-records.ts';
import {eraseSheetHandler, guardErasure, longErasure} from './erase-sheet.ts';
import {sweepAfterErasing} from './saved-files.ts';

export const erasing: Feature = {
  handlers: [eraseRecordsHandler, eraseSheetHandler],
  longWrites: [longErasure],
  tasks: [sweepAfterErasing],
  guard: guardErasure,
};
