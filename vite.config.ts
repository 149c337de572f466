import react from '@vitejs/plugin-react';
import {defineConfig} from 'vite';

export default defineConfig({
  root: 'web',
  plugins: [react()],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    // Every screen of a sheet needs all of these. Apart, they are parsed side by side, and outlast an upgrade in the cache.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            {name: 'grid', test: /node_modules[\\/]ag-(?:grid-community|stack)/},
            {name: 'libraries', test: /node_modules/, tags: ['$initial']},
          ],
        },
      },
    },
  },
});
