import type {InferOutput} from 'valibot';
import type {reimport} from '../../../zero-schema/sheets/update/verbs.ts';

export type UpdateRequest = InferOutput<typeof reimport.args>;
