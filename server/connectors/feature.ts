import {configureConnector} from '../../zero-schema/services/verbs.ts';
import type {Feature} from '../feature.ts';
import {implement} from '../verbs/handler.ts';
import {configure} from './configure.ts';

export const connectors: Feature = {handlers: [implement(configureConnector, configure)]};
