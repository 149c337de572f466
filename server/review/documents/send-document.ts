import {download, safeFileName} from '../../core/http/download.ts';
import type {Services} from '../../core/services.ts';
import type {Document} from './document.ts';
import {writeHtml} from './write-html.ts';
import {writePdf} from './write-pdf.ts';
import {MARKDOWN, writeText} from './write-text.ts';

type Format = {type: string; write(document: Document, services: Services): string | Promise<Uint8Array>};

const FORMATS = {
  html: {type: 'text/html; charset=utf-8', write: writeHtml},
  md: {type: 'text/markdown; charset=utf-8', write: document => writeText(document, MARKDOWN)},
  pdf: {type: 'application/pdf', write: (document, services) => writePdf(services, document)},
  docx: {
    type: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    // The library is large, and most starts of Winnow never need it.
    write: async document => (await import('./write-word.ts')).writeWord(document),
  },
} satisfies Record<string, Format>;

export async function sendDocument(
  services: Services,
  document: Document,
  format: keyof typeof FORMATS,
): Promise<Response> {
  const {type, write}: Format = FORMATS[format];
  const content = await write(document, services);
  async function* chunks(): AsyncGenerator<string | Uint8Array> {
    yield content;
  }
  return download(`${safeFileName(document.title)}.${format}`, type, chunks());
}
