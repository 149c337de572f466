import type {WebFeature} from '../../core/shell/feature.tsx';
import {ReceiptView} from './receipt-view.tsx';
import {RequestTip} from './request-tip.tsx';

export const firesFeature: WebFeature = {name: 'fires', Receipt: ReceiptView, slots: {sheetPanel: RequestTip}};
