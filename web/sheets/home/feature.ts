import type {WebFeature} from '../../core/shell/feature.tsx';
import {HomePage} from './home-page.tsx';

export const homeFeature: WebFeature = {name: 'home', pages: [{path: '/', Page: HomePage}]};
