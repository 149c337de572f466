import {resolveCitations} from './citations.ts';
import {scanMarkdown} from './scan-markdown.ts';
import type {ParsedList} from './source-list.ts';

/** The logo, the footer, the ornament before the list, and its ways of marking citations. */
const PERPLEXITY_SIGNS =
  /r2cdn\.perplexity\.ai|pplx\.ai\/share|Answer from Perplexity|⁂|\[\^\d+_\d+\]|\[web:\d+\]|\+\d+\]\(http|^\W*Citations:/im;

export function readMarkdown(text: string): ParsedList {
  const scan = scanMarkdown(text);
  const {mentions, warnings} = resolveCitations(scan);
  const citesByNumber = mentions.some(mention => mention.kind === 'inline' && mention.marker);
  const isPerplexity = PERPLEXITY_SIGNS.test(text) || (citesByNumber && !/\[\^/.test(text));
  const prose = scan.lines
    .filter(line => line.role === 'prose')
    .map(line => line.text)
    .join('\n')
    .replace(/<span style="display: ?none">[^<]*<\/span>|^```\w*\n\s*```$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .replace(/(?:\n+---+)+$/, '');
  return {
    format: isPerplexity ? 'perplexity-markdown' : 'markdown',
    mentions,
    warnings,
    hasSourceList: scan.lines.some(line => line.inSourceList && line.links.length > 0),
    exhibit: /^[^#\n]*\p{L}/mu.test(prose) ? prose : null,
    question: isPerplexity || scan.heading?.endsWith('?') ? scan.heading : null,
  };
}
