import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import {unified} from 'unified';
import {SKIP, visit} from 'unist-util-visit';
import {findLinks} from '../../connectors/extractors/source-lists/links.ts';
import {type Sentence, uncitedFiguresIn} from './uncited-figures.ts';

type Span = {start: number; end: number};

/** A link or a marker, as written. A marker has the address that the draft's own list gives it, if any. */
export type Citation = Span & {line: number; text: string; url: string | null; marker: string | null; isListed?: true};
export type Quotation = {line: number; text: string; citations: Citation[]};

/** [^any], [3], [1, 2], [web:3] or a bare source id, but neither a link's label nor a definition. */
const MARKER = /(?<!\\)\[(\^[\w:.-]+|(?:web:)?\d{1,3}(?:\s*,\s*\d{1,3})*|[\da-f]{8})\](?!\()/g;
const DEFINITION = /^\s*(?:[-*]\s+)?(?:\[\^?([^\]]+)\](?!\()|(\d{1,3})[.)]\s)/;
const QUOTED = /[“„]([^“”„]+)[”“]|"([^"]+)"|«([^«»]+)»|(?<![\p{L}\p{N}])‘((?:[^‘’]|’(?=\p{L}))+)’/gu;
/** Fewer words in quotation marks are a name or a term. */
const LEAST_QUOTED_WORDS = 3;

const parser = unified().use(remarkParse).use(remarkGfm);

function citationsIn(text: string, tree: ReturnType<typeof parser.parse>): Citation[] {
  const {links, rest} = findLinks(text, tree);
  const starts = [0, ...[...text.matchAll(/\n/g)].map(match => match.index + 1)];
  const searchFrom = new Map<string, number>();
  const linked = links.map(({url, line, source, column = 0}): Citation & {url: string} => {
    const start = text.indexOf(source, searchFrom.get(`${line} ${source}`) ?? (starts[line - 1] ?? 0) + column);
    searchFrom.set(`${line} ${source}`, start + 1);
    // The sentence's punctuation is no part of a bare address.
    const written = source.startsWith(url) ? url : source;
    return {url, line, text: written, marker: null, start, end: start + written.length};
  });
  const defined = new Map<string, string>();
  const marked = rest.flatMap((words, index) => {
    const own = linked.find(({line}) => line === index + 1);
    const definition = DEFINITION.exec(words);
    const label = definition?.[1] ?? definition?.[2];
    if (own && label && (definition?.[1] || !defined.has(label))) {
      defined.set(label, own.url);
      own.isListed = true;
    }
    const markers = [...words.matchAll(MARKER)].filter(
      match =>
        !(
          definition?.[1] &&
          match.index < definition[0].length &&
          (own || /^:/.test(words.slice(definition[0].length)))
        ),
    );
    let from = starts[index] ?? 0;
    return markers.flatMap(([written, labels = '']) => {
      const start = text.indexOf(written, from);
      from = start + written.length;
      const place = {line: index + 1, text: written, start, end: from, url: null};
      return labels.split(',').map((each): Citation => ({...place, marker: each.trim().replace(/^\^|^web:/, '')}));
    });
  });
  const referred: Citation[] = [];
  visit(tree, 'linkReference', ({label, position}) => {
    const [start = 0, end = 0] = [position?.start.offset, position?.end.offset];
    if (!label || marked.some(each => each.start >= start && each.end <= end)) return;
    referred.push({
      line: position?.start.line ?? 1,
      text: text.slice(start, end),
      start,
      end,
      url: null,
      marker: label,
    });
  });
  const resolved = [...marked, ...referred].map(each => ({...each, url: defined.get(each.marker ?? '') ?? null}));
  return [...linked, ...resolved].sort((a, b) => a.start - b.start);
}

/** The citations that stand next after a quotation in its passage, else the last before it. */
function citing(text: string, quote: Span, passage: Span, all: Citation[]): Citation[] {
  const near = all.filter(({start}) => start >= passage.start && start < passage.end);
  const after = near.filter(({end}) => end > quote.start);
  const before = near.filter(({end}) => end <= quote.start).slice(-1);
  const sentenceEnds = (from: number, to: number): boolean => /[.!?]\s+\p{Lu}/u.test(text.slice(from, to));
  const [first] = after;
  // "As [the report](…) says, “…”. Another claim [2]." belongs to the report.
  const isIntroduced = before[0] && !sentenceEnds(before[0].end, quote.start);
  if (!first || (isIntroduced && sentenceEnds(quote.end - 2, first.start))) return before;
  const gap = after.findIndex((each, index) =>
    /[^\s,;()]/.test(text.slice(after[index - 1]?.end ?? each.start, each.start)),
  );
  return gap < 0 ? after : after.slice(0, gap);
}

/** Finds what a Markdown draft cites and quotes. Code and images cite nothing. */
export function readDraft(text: string): {citations: Citation[]; quotations: Quotation[]; uncitedFigures: Sentence[]} {
  const tree = parser.parse(text);
  const citations = citationsIn(text, tree);
  const quotations: Quotation[] = [];
  const uncitedFigures: Sentence[] = [];
  function add(words: string, quote: Span, passage: Span): void {
    const bare = words
      .replace(MARKER, '')
      .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
      .replace(/\s+/g, ' ')
      .trim();
    const isSentence = bare.split(' ').length >= LEAST_QUOTED_WORDS || /\p{sc=Han}.{5}/u.test(bare);
    const line = text.slice(0, quote.start).split('\n').length;
    if (isSentence) quotations.push({line, text: bare, citations: citing(text, quote, passage, citations)});
  }

  visit(tree, (node, index = 0, parent) => {
    const span = {start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0};
    const written = text.slice(span.start, span.end);
    if (node.type === 'footnoteDefinition') return SKIP;
    if (node.type === 'blockquote' && !/^>\s*["“„«]/.test(written)) {
      const body = written.split(/\n[> \t]*(?:—|–|--)|\s(?:—|–|--)\s*\[/)[0] ?? '';
      const lastLink = citations.findLast(
        ({end, marker}) => !marker && end >= span.start + body.length - 2 && end <= span.end,
      );
      const words = body.slice(0, lastLink ? lastLink.start - span.start : undefined).replace(/^[ \t]*>/gm, '');
      const isCited = citations.some(({start}) => start >= span.start && start < span.end);
      const start = isCited ? span.start : (parent?.children[index - 1]?.position?.start.offset ?? span.start);
      add(words, span, {start, end: span.end});
      return SKIP;
    }
    if (!['paragraph', 'tableRow', 'blockquote'].includes(node.type)) return undefined;
    // An entry of the draft's own source list has a title in quotation marks, not a quotation.
    if (/^\[\^?[\w:]+\]:?\s.*https?:/.test(written)) return SKIP;
    const isHeader = node.type === 'tableRow' && index === 0;
    if (!isHeader) uncitedFigures.push(...uncitedFiguresIn(text, span.start, span.end, citations));
    const prose = written.replace(/`[^`]*`|<[^<>]*>|\]\([^)]*\)/g, hidden => ' '.repeat(hidden.length));
    for (const {0: whole, index: at} of prose.matchAll(QUOTED)) {
      const quote = {start: span.start + at, end: span.start + at + whole.length};
      const isLabel = citations.some(({start, end}) => start <= quote.start + 1 && end >= quote.end - 1);
      if (!isLabel) add(text.slice(quote.start + 1, quote.end - 1).replace(/\n[ \t]*>/g, ' '), quote, span);
    }
    return SKIP;
  });
  return {citations, quotations, uncitedFigures};
}
