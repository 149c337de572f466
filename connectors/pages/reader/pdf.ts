import {extractText, getDocumentProxy, getMeta} from 'unpdf';
import {clip, squash} from '../load-page.ts';
import {type Article, UnreadableError} from './article.ts';

/** What editors write into the title field when the author did not. */
const NOT_A_TITLE = /^(?:untitled|microsoft \w+ -|powerpoint|slide \d|document\d*$)|\.\w{3,4}$/i;

export async function readPdf(bytes: Uint8Array): Promise<Pick<Article, 'title' | 'text'>> {
  try {
    // The library takes over the buffer that it is given, and the caller still needs its own.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), {verbosity: 0});
    try {
      const [{text: pages}, {info}] = await Promise.all([extractText(pdf), getMeta(pdf)]);
      const stated = typeof info.Title === 'string' && !NOT_A_TITLE.test(info.Title) ? squash(info.Title) : '';
      const firstLine = pages.join('\n').trim().split('\n', 1)[0] ?? '';
      return {title: stated || clip(squash(firstLine), 160), text: pages.flatMap(paragraphsOf).join('\n\n')};
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    throw new UnreadableError(`The PDF could not be read: ${(error as Error).message}`, {cause: error});
  }
}

/** A PDF has only lines. One that stops well short of the page's usual width ends a paragraph. */
function paragraphsOf(page: string): string[] {
  const lines = page.split('\n').map(squash).filter(Boolean);
  const width = lines.map(line => line.length).toSorted((a, b) => b - a)[Math.floor(lines.length / 4)] ?? 0;
  return lines
    .map(line => line + (line.length < 0.75 * width ? '\n' : ' '))
    .join('')
    .split('\n')
    .map(squash)
    .filter(Boolean);
}
