import {commandsFeature} from './commands/feature.ts';
import {exportFeature} from './export/feature.ts';
import {filtersFeature} from './filters/feature.ts';
import {gridFeature} from './grid/feature.ts';
import {historyFeature} from './history/feature.ts';
import {homeFeature} from './home/feature.ts';
import {importFeature} from './import/feature.ts';
import {membersFeature} from './members/feature.ts';
import {resultsFeature} from './results/feature.ts';
import {sheetFeature} from './sheet/feature.ts';
import type {WebFeature} from './shell/feature.tsx';

/** In the order in which their parts appear. Results come last, since its surface fits any pack. */
export const FEATURES: readonly WebFeature[] = [
  homeFeature,
  importFeature,
  sheetFeature,
  filtersFeature,
  gridFeature,
  historyFeature,
  membersFeature,
  commandsFeature,
  exportFeature,
  resultsFeature,
];
