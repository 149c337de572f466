import type {WebFeature} from '../../core/shell/feature.tsx';
import {PackDialogs, PackMenuItems} from './pack-dialogs.tsx';

export const packsFeature: WebFeature = {
  name: 'packs',
  slots: {sheetPackMenu: PackMenuItems, sheetOverlay: PackDialogs},
};
