const ONLY_ADDRESS = /^\s*(?:(?:url|link|source|available at):\s*)?<?https?:\/\/\S+\s*$/i;
const LISTED = /^\s*(?:[-*+•]|\d{1,3}[.)]|\[\^?\d+\]:?)\s/;
const LONGEST_TITLE = 200;

const isAddress = (line = ''): boolean => ONLY_ADDRESS.test(line);

/** A heading, a lead-in, a sentence or a jotting names no page. */
function isTitle(line = ''): boolean {
  if (line.length > LONGEST_TITLE || /https?:\/\/|^\s*#|[:：]\W*$/.test(line) || !/\p{L}/u.test(line)) return false;
  return LISTED.test(line) || (/^[\s*_"“「『]*[\p{Lu}\p{Lo}\d]/u.test(line) && !/[.。]\s*$|\[\^?\d/.test(line));
}

/** For each line that is a title, the line that holds its address. A block that opens with an address has them first. */
export function pairTitles(lines: readonly string[]): Map<number, number> {
  const pairs = new Map<number, number>();
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (lines[end]?.trim()) end++;
    const step = isAddress(lines[start]) && isTitle(lines[end - 1]) && !isAddress(lines[start + 1]) ? -1 : 1;
    for (let at = start; at < end; at++) {
      // One plain line over a run of addresses is their heading.
      const isHeading = at === start && !LISTED.test(lines[at] ?? '') && at + 2 < end && isAddress(lines[at + 2]);
      if (isTitle(lines[at]) && isAddress(lines[at + step]) && !isHeading) pairs.set(at, at + step);
    }
  }
  return pairs;
}

const ENDS_IN_ADDRESS = /https?:\/\/[^\s/]+\/\S*$/;
const ONE_PIECE = /^\s*[\w%][\w%.~/?&=#+-]*\s*$/;
const HOST = /^\s*[\w-]+(?:\.[\w-]+)*\.(?!(?:pdf|html?|php|aspx?|docx?|xlsx?)\b)[a-z]{2,}(?:\/|\s*$)/i;

/** A PDF or a mail breaks a long address after a sign. Its rest is moved up, and every line keeps its number. */
export function joinBrokenAddresses(text: string): {text: string; warnings: string[]} {
  const lines = text.split('\n');
  const warnings: string[] = [];
  for (let at = 0, next = 1; next < lines.length; next++) {
    const [line, rest] = [lines[at]?.trimEnd() ?? '', lines[next] ?? ''];
    const isCut = /[-_=&?%]$/.test(line) || (line.endsWith('/') && /\w[-_/.=]\w/.test(rest));
    if (isCut && ONE_PIECE.test(rest) && !HOST.test(rest) && ENDS_IN_ADDRESS.test(line)) {
      [lines[at], lines[next]] = [line + rest.trim(), ''];
      warnings.push(`The address on line ${at + 1} went on in the next line, and was joined.`);
    } else at = next;
  }
  return {text: lines.join('\n'), warnings};
}
