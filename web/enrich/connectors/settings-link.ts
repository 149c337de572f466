import type {ConnectorId} from '../../../zero-schema/catalogue.ts';

/** Where a connector gets its key or address. */
export const settingsLink = (id: ConnectorId): string => (id === 'model' ? '/models' : `/connectors?open=${id}`);
