import {toString as textOf} from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import {unified} from 'unified';
import {bareLinks, findLinks, type Link} from './links.ts';
import {pairTitles} from './wrapped-lines.ts';

export type ScannedLine = {
  number: number;
  text: string;
  /** Entries belong to a list of sources; furniture is front matter, a logo, a list's heading or a footer. */
  role: 'prose' | 'entry' | 'furniture';
  /** An entry's own marker. */
  marker: string | null;
  /** An entry's text after its marker or bullet. */
  body: string;
  links: Link[];
  /** The markers that a line of prose cites. */
  cites: string[];
  /** Which answer of a thread this is in. Numbering restarts with each. */
  answer: number;
  /** True for an entry with a marker or under a heading such as "Sources". */
  inSourceList: boolean;
};
export type Scan = {lines: ScannedLine[]; heading: string | null};

const parser = unified().use(remarkParse).use(remarkGfm);

const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)(?:.*\n)*?---(?=\n|$)/;
const LIST_HEADING =
  /^[\s#*_]*(?:citations?|sources?(?: used| cited)?|references?|works cited|bibliography|footnotes|quellen|fuentes|fontes|fonti|bronnen|références|referencias|citas|źródła)[\s*_:]*$/i;
const FURNITURE = /r2cdn\.perplexity\.ai|^\s*(?:<div[^>]*>)?\s*⁂|^\W*Answer from Perplexity/i;
const MARKED = /^\s*(?:[-*+]\s+)?\\?\[(?:\^([^\]\s]+)|((?:web:)?\d{1,3}))\\?\](?![([])(:?)\s*(.*)$/;
const BULLETED = /^\s*(?:[-*+•]|(\d{1,3})[.)])\s+(.*)$/;
const TITLE_THEN_ADDRESS = /^[^[]*https?:\/\/\S*[^\s.]\s*$/i;
const CITES = /\[(?:\^([^\]\s]+)|((?:web:)?[1-9]\d{0,2}(?:,\s*\d{1,3})*))\\?\]/g;

/** Sorts each line into prose or a list of sources. Lines matter here because most such lists are not valid Markdown. */
export function scanMarkdown(markdown: string): Scan {
  const frontLines = FRONT_MATTER.exec(markdown)?.[0].split('\n').length ?? 0;
  const texts = markdown.split('\n');
  const body = texts.map((text, index) => (index < frontLines ? '' : text)).join('\n');
  const tree = parser.parse(body);
  const {links, rest} = findLinks(body, tree);
  const linksByLine = Map.groupBy(links, link => link.line);

  const worded = texts.filter((text, index) => index >= frontLines && /^[^#]*\p{L}/u.test(text));
  const isAllList = worded.length > 1 && worded.every(text => TITLE_THEN_ADDRESS.test(text));

  let underHeading = false;
  let afterList = false;
  let answer = 0;
  const lines = texts.map((text, index): ScannedLine => {
    const number = index + 1;
    const links = linksByLine.get(number) ?? [];
    const line = {number, text, marker: null, body: text, links, cites: [], answer, inSourceList: false};
    if (index < frontLines) return {...line, role: 'furniture'};
    if (LIST_HEADING.test(text) || FURNITURE.test(text)) {
      underHeading = LIST_HEADING.test(text) || text.includes('⁂');
      return {...line, role: 'furniture', links: []};
    }
    if (!/[\p{L}\d]/u.test(text)) return {...line, role: 'prose'};
    const entry = readEntry(line, rest[index] ?? '', underHeading || isAllList);
    if (entry) {
      afterList ||= entry.inSourceList;
      return {...line, ...entry, role: 'entry'};
    }
    const isContinuation = /^\s/.test(text);
    if (afterList && !isContinuation) answer++;
    afterList &&= isContinuation;
    underHeading &&= isContinuation;
    const cites = [...(rest[index] ?? '').matchAll(CITES)].flatMap(match => match[1] ?? match[2]?.split(/,\s*/) ?? []);
    return {...line, role: 'prose', cites, answer};
  });
  for (const line of lines) joinWrapped(line, lines[line.number]);
  for (const [title, address] of pairTitles(texts)) joinTitle(lines[title], lines[address]);
  const heading = tree.children.find(node => node.type === 'heading');
  return {lines, heading: heading?.depth === 1 ? textOf(heading) : null};
}

/** Some lists put an entry's address on the line below its title. */
function joinWrapped(line: ScannedLine, next: ScannedLine | undefined): void {
  if (line.role !== 'entry' || line.links.length || next?.role !== 'entry' || next.body !== next.text.trim()) return;
  Object.assign(line, {links: next.links, body: `${line.body} ${next.body}`});
  next.role = 'furniture';
}

/** With no heading over the list, a title on a line of its own has been taken for prose. */
function joinTitle(title: ScannedLine | undefined, address: ScannedLine | undefined): void {
  if (title?.role !== 'prose' || !address?.links.length || address.role === 'furniture') return;
  const [marked, bulleted] = [MARKED.exec(title.text), BULLETED.exec(title.text)];
  const marker = marked?.[1] ?? marked?.[2] ?? bulleted?.[1] ?? null;
  const body = `${marked?.[4] ?? bulleted?.[2] ?? title.text} ${address.links[0]?.source}`;
  Object.assign(title, {
    role: 'entry',
    marker,
    body,
    links: address.links,
    inSourceList: marker !== null || address.inSourceList,
  });
  address.role = 'furniture';
}

type Entry = Pick<ScannedLine, 'marker' | 'body' | 'links' | 'inSourceList'>;

function readEntry(line: Omit<ScannedLine, 'role'>, rest: string, underHeading: boolean): Entry | null {
  const marked = MARKED.exec(line.text);
  const bulleted = BULLETED.exec(line.text);
  const body = marked?.[4] ?? bulleted?.[2] ?? line.text.trim();
  const isOnlyAddress = /^https?:\/\/\S+$/i.test(body);
  // Pasted lists often arrive indented or fenced, which makes them code.
  const links = !line.links.length && (marked || isOnlyAddress) ? bareLinks(body, line.number) : line.links;
  if (marked && (links.length || underHeading || (marked[3] && rest.trim()))) {
    return {marker: marked[1] ?? marked[2] ?? null, body, links, inSourceList: true};
  }
  if (underHeading && (links.length || bulleted))
    return {marker: bulleted?.[1] ?? null, body, links, inSourceList: true};
  const isReference = /^\s*\[[^\]]+\]:\s/.test(line.text);
  const isOnlyLinks = !/\p{L}/u.test(rest) && !links.some(link => /^\^?\d+$/.test(link.label ?? ''));
  if (!links.length || !(isReference || isOnlyLinks)) return null;
  const marker = bulleted?.[1] ?? null;
  return {marker, body: isReference ? '' : body, links, inSourceList: marker !== null};
}
