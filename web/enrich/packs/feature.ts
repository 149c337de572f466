import type {WebFeature} from '../../core/shell/feature.tsx';
import {AttachTargets} from './attach-targets.ts';
import {PackDialogs, PackMenuItems} from './pack-dialogs.tsx';

export const packsFeature: WebFeature = {
  name: 'packs',
  slots: {sheetBanner: AttachTargets, sheetPackMenu: PackMenuItems, sheetOverlay: PackDialogs},
};
