import {globSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {packageRoot} from '../../server/core/paths.js';

/** Paths from the root of the checkout. */
export const PAGES: string[] = ['README.md', ...globSync('docs/**/*.md', {cwd: packageRoot}).sort()];

export const read = (file: string): string => readFileSync(join(packageRoot, file), 'utf8');

export const allIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, part = '']) => part);

export const shellBlocks = (page: string): string[] => allIn(read(page), /^ *```sh\n(.*?)^ *```/gms);

/** The lines of a page's examples that call `winnow`, without their comments. */
export const winnowLines = (page: string): string[] =>
  shellBlocks(page)
    .flatMap(block => block.split('\n'))
    .map(line =>
      line
        .replace(/\s+#.*/, '')
        .replace('node bin/winnow.js', 'winnow')
        .trim(),
    )
    .filter(line => /^(?:\w+=\S+ )*winnow /.test(line));
