export const toSnakeCase = (name: string): string => name.replace(/[A-Z]/g, letter => `_${letter.toLowerCase()}`);

/** Maps camelCase columns to the snake_case names they have in Postgres. */
export function snakeCased<Columns extends Record<string, {from(name: string): unknown}>>(columns: Columns): Columns {
  const entries = Object.entries(columns).map(([name, column]) => {
    const stored = toSnakeCase(name);
    return [name, stored === name ? column : column.from(stored)];
  });
  return Object.fromEntries(entries) as Columns;
}
