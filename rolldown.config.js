import {isAbsolute} from 'node:path';
import {defineConfig} from 'rolldown';

const output = {dir: 'dist', format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js'};

const programs = {
  input: {
    cli: 'server/ops/cli/main.ts',
    server: 'server/main.ts',
    worker: 'server/worker.ts',
    migrate: 'server/migrate.ts',
    'page-thread': 'server/enrich/pages/thread.ts',
  },
  platform: 'node',
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  output,
};

// Loading its libraries file by file would take `winnow inspect` most of a second, so they are bundled with it.
const inspect = {
  input: {inspect: 'server/ops/cli/inspect-main.ts'},
  platform: 'node',
  // cheerio imports undici for a function that Winnow never calls. The others are loaded only for a workbook or a PDF.
  external: ['undici', 'exceljs', 'unpdf'],
  treeshake: {moduleSideEffects: 'no-external'},
  output,
};

export default defineConfig([programs, inspect]);
