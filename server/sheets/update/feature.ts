import {previewReimport, reimport} from '../../../zero-schema/sheets/update/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {previewUpdate} from './preview-update.ts';
import {longUpdate, startUpdate} from './start-update.ts';

export const updating: Feature = {
  longWrites: [longUpdate],
  handlers: [implement(previewReimport, previewUpdate), implement(reimport, startUpdate)],
};
