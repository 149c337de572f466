import type {WebFeature} from '../../core/shell/feature.tsx';
import {ExportButton} from './export-dialog.tsx';

export const exportFeature: WebFeature = {name: 'export', slots: {sheetHeaderEnd: ExportButton}};
