import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import type {Link} from './links.ts';
import type {Scan, ScannedLine} from './scan-markdown.ts';
import type {Mention} from './source-list.ts';

type Citations = {mentions: Mention[]; warnings: string[]};

const NUMBER_LABEL = /^\[?\^?((?:web:)?\d{1,3}(?:_\d+)?)\]?$/;
/** Labels that name no page: an address, a site with a count of further sources, "here". */
const EMPTY_LABEL = /^(?:https?:\S*|\S+\.[a-z]{2,}(?:\/\S*)?|\S+\s?\+\d+|here|link|source|this|\P{L}*)$/iu;
/** In prose, a label such as "a recent study" is part of the sentence, and no claim about the page's title. */
const TITLE_LIKE =
  /^["“„«]?\s?[\p{Lu}\d]\S*(?:\s+\S+){2}|^[「『]|^(?=.*[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}]).{8}|^\p{Lo}\S*(?:\s+\S+){2}/u;

const titleFrom = (label: string | null): string | null => (label && !EMPTY_LABEL.test(label) ? label : null);

/** Joins the prose's markers to their sources. `given` are sources listed outside the text, as in a JSON reply. */
export function resolveCitations({lines}: Scan, given: Mention[] = []): Citations {
  const mentions: Mention[] = [];
  const warnings: string[] = [];
  /** By marker, then by answer. A null address is a source that is not on the web. */
  const defined = new Map<string, Map<number, string | null>>();
  const bare = (marker: string) => marker.replace(/^web:/, '');
  const define = (marker: string, answer: number, url: string | null, line: number | null) => {
    const answers = defined.get(bare(marker)) ?? new Map<number, string | null>();
    defined.set(bare(marker), answers);
    const earlier = answers.get(answer);
    if (!earlier) answers.set(answer, url);
    else if (url && urlKey(earlier) !== urlKey(url)) {
      const where = line ? ` on line ${line}` : '';
      warnings.push(`Marker [${marker}]${where} names ${url}, but also ${earlier}. Both were kept.`);
    }
  };

  for (const {marker, url} of given) if (marker) define(marker, 0, url, null);
  for (const line of lines.filter(each => each.role === 'entry')) {
    const listed = listedIn(line);
    mentions.push(...listed);
    if (line.marker) define(line.marker, given.length ? 0 : line.answer, listed[0]?.url ?? null, line.number);
    if (!listed.length)
      warnings.push(`Line ${line.number} lists “${line.body.slice(0, 80)}”, which has no web address.`);
  }

  const prose = lines.filter(line => line.role === 'prose');
  const hasList = defined.size > 0;
  let questions = 0;
  for (const line of prose) {
    // Without lists to close each answer, a rule or a top heading is the only sign that numbering may restart.
    if (/^(?:# |---+\s*$)/.test(line.text)) questions++;
    for (const link of line.links) {
      const marker = NUMBER_LABEL.exec(link.label ?? '')?.[1] ?? null;
      if (marker) define(marker, hasList ? line.answer : questions, link.url, line.number);
      const title = TITLE_LIKE.test(link.label ?? '') ? link.label : null;
      mentions.push({url: link.url, title, kind: 'inline', marker, line: line.number});
    }
  }

  const dangling = new Map<string, number>();
  const restarts = [...defined.values()].some(answers => answers.size > 1);
  for (const line of prose) {
    for (const marker of new Set(line.cites)) {
      const answers = defined.get(bare(marker));
      const url = restarts && hasList ? answers?.get(line.answer) : answers?.values().next().value;
      if (url) mentions.push({url, title: null, kind: 'inline', marker, line: line.number});
      else if (url === undefined && !dangling.has(marker)) dangling.set(marker, line.number);
    }
  }
  for (const [marker, line] of dangling) warnings.push(`Marker [${marker}] on line ${line} has no source.`);
  return {mentions, warnings};
}

function listedIn({links, body, marker, number: line}: ScannedLine): Mention[] {
  // Perplexity leaves the spaces of a file's name in its address.
  if (
    marker &&
    links.length === 1 &&
    /^https?:\/\/[^\s/]+\/\S*(?: +[^\s"(]\S*)+\.(?:pdf|docx?|pptx?|xlsx?|html?)$/i.test(body)
  ) {
    return [{url: body.replace(/\\(\W|_)/g, '$1').replaceAll(' ', '%20'), title: null, kind: 'listed', marker, line}];
  }
  const beside = (link: Link) => (links.length === 1 ? wordsBeside(body, link) : null);
  return links.map(link => ({
    url: link.url,
    title: titleFrom(link.label) ?? beside(link),
    kind: 'listed',
    marker,
    line,
  }));
}

function wordsBeside(body: string, link: Link): string | null {
  const sides = body.split(link.source).map(side =>
    side
      .replace(/\\(\W|_)|\*\*/g, '$1')
      .replace(/^[\s:|,.–—)>）。-]+|[\s:|,–—(<：（-]+$/g, '')
      .replace(/^["「『](.*)["」』]$/, '$1'),
  );
  return titleFrom(sides.find(Boolean) ?? null);
}
