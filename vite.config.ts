import react from '@vitejs/plugin-react';
import {defineConfig} from 'vite';

export default defineConfig({
  root: 'web',
  plugins: [react()],
  // The grid and the sync engine make one large chunk, which every screen of a sheet needs.
  build: {outDir: '../dist/web', emptyOutDir: true, chunkSizeWarningLimit: 2500},
});
