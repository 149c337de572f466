import {isAbsolute} from 'node:path';
import {defineConfig} from 'rolldown';

export default defineConfig({
  input: {
    cli: 'server/cli/main.ts',
    server: 'server/main.ts',
    worker: 'server/worker.ts',
    migrate: 'server/migrate.ts',
  },
  platform: 'node',
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  output: {dir: 'dist', format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js'},
});
