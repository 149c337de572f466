import type {WebFeature} from '../../core/shell/feature.tsx';
import {ReceiptView} from './receipt-view.tsx';

export const firesFeature: WebFeature = {name: 'fires', Receipt: ReceiptView};
