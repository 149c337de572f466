import type {WebFeature} from '../shell/feature.tsx';
import {ExportButton} from './export-dialog.tsx';

export const exportFeature: WebFeature = {name: 'export', slots: {sheetHeaderEnd: ExportButton}};
