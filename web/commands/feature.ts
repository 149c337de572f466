import type {WebFeature} from '../shell/feature.tsx';
import {Keys} from './key-sheet.tsx';

export const commandsFeature: WebFeature = {name: 'commands', slots: {everywhere: Keys}};
