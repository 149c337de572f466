import type {Feature} from '../../core/feature.ts';
import {firstScreenRoute, preloadFirstScreen} from './first-screen.ts';

export const records: Feature = {openRoutes: preloadFirstScreen, routes: firstScreenRoute};
