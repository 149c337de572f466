import {z} from 'zod';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {zodSentence, zodWords} from '../../zod-words.ts';
import {resolveCitations} from './citations.ts';
import {scanMarkdown} from './scan-markdown.ts';
import {type Mention, type ParsedList, SourceListError} from './source-list.ts';

const Result = z.union([
  z.string().transform(url => ({url, title: null, id: null})),
  z.object({url: z.string().nullish(), title: z.string().nullish(), id: z.union([z.number(), z.string()]).nullish()}),
]);
const Results = z.array(Result).nullish();
const Parts = z.array(z.object({text: z.string().nullish(), annotations: Results}));
const Content = z.union([z.string().transform(text => [{text, annotations: null}]), Parts]).nullish();

/** Chat completions and the agent endpoint that followed it, in one shape. */
const Answer = z.object({
  error: z.object({message: z.string()}).nullish(),
  citations: Results,
  search_results: Results,
  results: Results,
  sources: Results,
  choices: z.array(z.object({message: z.object({content: Content}).nullish()})).nullish(),
  output: z.array(z.object({type: z.string(), results: Results, contents: Results, content: Content})).nullish(),
  query: z.string().nullish(),
});

type Result = z.infer<typeof Result>;

/** Null when the text is not JSON at all. */
export function readJson(text: string): ParsedList | null {
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:\{|"[^"\n]*"\s*[,\]](?!\()))/.test(text)) return null;
  const answer = parseAnswer(text);
  if (answer.error) throw new SourceListError(`This is an error reply, not an answer: ${answer.error.message}`);

  const output = answer.output ?? [];
  const parts = [answer.choices?.[0]?.message, ...output.filter(item => item.type === 'message')].flatMap(
    message => message?.content ?? [],
  );
  const prose = parts.map(part => part.text ?? '').join('\n\n');
  const searched = answer.search_results ?? answer.results ?? answer.sources ?? [];
  const found = [...searched, ...output.flatMap(item => item.results ?? [])];
  // Markers count through "citations" when it is there; the search results then only add titles.
  const numbered = answer.citations?.length ? answer.citations : found;
  const others = [
    ...(numbered === found ? [] : found),
    ...output.flatMap(item => item.contents ?? []),
    ...parts.flatMap(part => part.annotations ?? []).filter(note => note.url),
  ];

  const warnings: string[] = [];
  const mention = ({url, title}: Result, marker: string | null): Mention[] => {
    if (url && isWebUrl(url)) return [{url, title: title || null, kind: 'listed', marker, line: null}];
    warnings.push(`“${url || title || marker}” is not a web address, so it was left out.`);
    return [];
  };
  const listed = numbered.flatMap((result, index) => mention(result, String(result.id ?? index + 1)));
  const isAnswer = Boolean(answer.citations || answer.search_results || answer.choices || answer.output);
  const scan = scanMarkdown(prose);
  const cited = resolveCitations(scan, listed);
  const extra = others.flatMap(result => mention(result, null));
  const known = new Map(listed.map(each => [each.url, each]));
  for (const each of extra) {
    const same = known.get(each.url);
    if (same) same.title ??= each.title;
  }
  return {
    format: isAnswer ? 'perplexity-json' : 'json',
    mentions: [...listed, ...extra.filter(each => !known.has(each.url)), ...cited.mentions],
    warnings: [...warnings, ...cited.warnings],
    hasSourceList: listed.length > 0,
    exhibit: prose.trim() || null,
    question: answer.query ?? null,
  };
}

function parseAnswer(text: string): z.infer<typeof Answer> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new SourceListError(`This looks like JSON but is cut short or broken: ${(error as Error).message}`);
  }
  const parsed = Answer.safeParse(Array.isArray(value) ? {sources: value} : value, {error: zodWords});
  if (parsed.success) return parsed.data;
  throw new SourceListError(`This JSON is not an answer or a list of sources. ${zodSentence(parsed.error, 'It')}`);
}
