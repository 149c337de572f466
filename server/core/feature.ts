/**
 * One part of the product's server side. `server/features.ts` lists them.
 *
 * Code that offers a hook adds it to this interface, beside the place that calls it. So a lower area can let a higher
 * one take part without importing it.
 *
 * @example
 * declare module '../../core/feature.ts' {
 *   interface Feature {
 *     sheetCreated?(scope: ServerScope, sheetId: string): Promise<void>;
 *   }
 * }
 * for (const feature of scope.services.features) await feature.sheetCreated?.(scope, sheetId);
 */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias could not be added to
export interface Feature {}
