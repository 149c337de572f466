export const code = (text: string): string => `\`${text}\``;

const line = (cells: readonly string[]): string => `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |`;

export const table = (headers: readonly string[], rows: readonly (readonly string[])[]): string =>
  [headers, headers.map(() => '---'), ...rows].map(line).join('\n');

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const generatedPage = (title: string, blocks: readonly string[]): string =>
  `${[`# ${title}`, '<!-- Written by `npm run docs`. Edit docs/tools, not this page. -->', ...blocks].join('\n\n')}\n`;
