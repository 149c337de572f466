import {unwrapLink} from '../../../zero-schema/core/links/unwrap.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {readJson} from './json.ts';
import {readMarkdown} from './markdown.ts';
import {readCsv, readUrlLines} from './plain.ts';
import type {ListedSource, Mention, ParsedList, SourceList, SourceOrigin} from './source-list.ts';
import {joinBrokenAddresses} from './wrapped-lines.ts';

const PERPLEXITY_CHROME = /^(?:r2cdn\.perplexity\.ai|pplx\.ai\/share|perplexity\.ai\/search\/pplx\.ai\/share)/;
const PERPLEXITY_UPLOAD = /^ppl-ai-(?:file-upload|code-interpreter-files)\.s3\./;

/**
 * Reads Perplexity's Markdown or JSON, other Markdown with links, a list of addresses or a CSV.
 * Throws a SourceListError for JSON that is broken or holds an error instead of an answer.
 */
export function readSourceList(text: string): SourceList {
  const clean = text.replace(/[\u200b\u2060\ufeff]/g, '').replace(/\r\n?/g, '\n');
  const {text: joined, warnings} = joinBrokenAddresses(clean);
  const reading = readJson(clean) ?? readUrlLines(joined) ?? readCsv(joined) ?? readMarkdown(joined);
  warnings.push(...reading.warnings);
  const sources: ListedSource[] = [];
  // Listed mentions go first, so that the list's order, spelling and title win over the prose's.
  const mentions = reading.mentions
    .map(mention => ({...mention, url: unwrapLink(mention.url)}))
    .toSorted((a, b) => Number(a.kind === 'inline') - Number(b.kind === 'inline'));
  for (const [key, same] of Map.groupBy(mentions, mention => urlKey(mention.url))) {
    const [first] = same;
    if (!first || PERPLEXITY_CHROME.test(key)) continue;
    if (PERPLEXITY_UPLOAD.test(key)) {
      warnings.push(
        `${key.split('?')[0]?.split('/').at(-1)} is a private file kept by Perplexity, so it was left out.`,
      );
      continue;
    }
    sources.push({
      url: first.url,
      title: same.find(mention => mention.title)?.title ?? null,
      origin: originOf(first, reading),
      ways: same.map(({kind, marker, line}) => ({kind, marker, line})),
    });
  }
  if (!sources.length) warnings.push('No web addresses were found.');
  const {format, exhibit, question} = reading;
  return {format, sources, warnings: [...new Set(warnings)], exhibit, question};
}

function originOf(first: Mention, reading: ParsedList): SourceOrigin {
  if (first.kind === 'inline' && reading.hasSourceList) return 'ai-take';
  return reading.format.startsWith('perplexity') ? 'perplexity' : 'analyst-added';
}
