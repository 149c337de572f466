import type {WebFeature} from '../../core/shell/feature.tsx';
import {UpdateCommand} from './update-dialog.tsx';

export const updateFeature: WebFeature = {name: 'update', slots: {sheetPanel: UpdateCommand}};
