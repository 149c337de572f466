import type {WebFeature} from '../../core/shell/feature.tsx';
import {RuleTally} from './rule-tally.tsx';

export const spotCheckFeature: WebFeature = {name: 'spot-check', slots: {sheetFoot: RuleTally}};
