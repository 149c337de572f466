import {toString as nodeText} from 'mdast-util-to-string';
import remarkParse from 'remark-parse';
import {unified} from 'unified';

const OPENING_LENGTH = 3000;
const WORDS_ONLY = {includeImageAlt: false, includeHtml: false};
const parser = unified().use(remarkParse);

/** The opening of a Markdown text, as plain words. */
export function markdownExcerpt(markdown: string | undefined): string {
  const {children} = parser.parse(markdown?.slice(0, OPENING_LENGTH) ?? '');
  return children
    .flatMap(block => (block.type === 'list' ? block.children : [block]).map(node => nodeText(node, WORDS_ONLY)))
    .join(' ');
}
