import {stringify} from 'csv-stringify/sync';
import * as fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {readSourceList} from './read-source-list.ts';

const A = 'https://tides.example/report';
const B = 'https://reeds.example/wiki/Reed_(plant)';
const C = 'https://gulls.example/?p=7&lang=en';
const read = (...lines) => readSourceList(lines.join('\n'));
const urls = list => list.sources.map(source => source.url);
const titles = list => list.sources.map(source => source.title);

describe('Markdown', () => {
  it('keeps a dash that joins two words of an address, and ends the address at any other', () => {
    const joined = 'https://reeds.example/wiki/Marsh–fen_(habitat)';
    const list = read(`[1] ${joined}`, `[2] ${A}– a report`, '[3] https://gulls.example–a site');
    expect(urls(list)).toEqual([joined, A, 'https://gulls.example']);
  });

  it('reads an export: question, prose and footnotes, without the logo or uploads', () => {
    const list = read(
      '<img src="https://r2cdn.perplexity.ai/logo.png" width="120"/>',
      '',
      '# Why do marshes matter?',
      '',
      'They store carbon[^1_1][^1_4].',
      '<span style="display:none">[^1_2]</span>',
      '',
      '<div align="center">⁂</div>',
      `[^1_1]: ${A}`,
      '[^1_2]: https://gulls.example/?p=7\\&lang=en',
      '[^1_3]: https://ppl-ai-file-upload.s3.amazonaws.com/web/notes.pdf?Signature=abc',
      '[^1_4]: photo.jpg',
      '[^1_5]: https://tides.example/Annual Report 2024.pdf',
    );
    expect(urls(list)).toEqual([A, C, 'https://tides.example/Annual%20Report%202024.pdf']);
    expect(list.question).toBe('Why do marshes matter?');
    expect(list.exhibit).toBe('# Why do marshes matter?\n\nThey store carbon[^1_1][^1_4].');
    expect(list.sources[0]).toMatchObject({
      origin: 'perplexity',
      ways: [
        {kind: 'listed', marker: '1_1', line: 9},
        {kind: 'inline', marker: '1_1', line: 5},
      ],
    });
    expect(list.warnings).toEqual([expect.stringContaining('photo.jpg'), expect.stringContaining('notes.pdf')]);
  });

  it('marks a link that is only in the prose, but only beside a list', () => {
    const prose = `Reeds spread[1], says [a recent study](${C}).`;
    const list = read(prose, '', 'Sources', `[1] Reeds: a guide ${B}`);
    expect(list.sources).toMatchObject([
      {url: B, title: 'Reeds: a guide', origin: 'perplexity'},
      {url: C, title: null, origin: 'ai-take'},
    ]);
    expect(read(`Reeds spread.[gulls+2](${C})`).sources).toMatchObject([{origin: 'perplexity', title: null}]);
    expect(read(`See [The State of Gulls](${C}).`).sources).toMatchObject([
      {origin: 'analyst-added', title: 'The State of Gulls'},
    ]);
  });

  it('reports dangling and conflicting markers, and keeps both addresses', () => {
    const list = read(`One[1], two[2], three [1](${C}).`, '', 'Citations:', `[1] ${A}`, `[1] ${B}`);
    expect(urls(list)).toEqual([A, B, C]);
    expect(list.warnings).toEqual([
      `Marker [1] on line 5 names ${B}, but also ${A}. Both were kept.`,
      `Marker [1] on line 1 names ${C}, but also ${A}. Both were kept.`,
      'Marker [2] on line 1 has no source.',
    ]);
  });

  it('lets numbering restart with each answer', () => {
    const list = read('First[1].', 'Citations:', `[1] ${A}`, '', 'Second[1].', 'Citations:', `[1] ${B}`);
    expect(list.warnings).toEqual([]);
    expect(list.sources.map(source => source.ways.map(way => way.line))).toEqual([
      [3, 1],
      [7, 5],
    ]);
  });

  it('ignores code, images and front matter, and drops the punctuation of a sentence', () => {
    const list = read(
      '---',
      'origin: https://front.example/',
      '---',
      `Use \`rows[3]\` (see ${A}). ![map](https://images.example/map.png) Also **${B}**, and [this][ref].`,
      '```',
      'curl https://code.example/',
      '```',
      '',
      `[ref]: ${C}`,
    );
    expect(urls(list).sort()).toEqual([A, B, C].sort());
    expect(list.warnings).toEqual([]);
  });

  it('refuses addresses that are not on the web', () => {
    const list = read('[run](javascript:alert(1)) and [file](file:///notes.txt)');
    expect(list).toMatchObject({sources: [], warnings: ['No web addresses were found.']});
  });
});

describe('JSON', () => {
  it('numbers by citations and takes titles from the search results', () => {
    const reply = {
      citations: [A, B],
      search_results: [{url: B, title: 'Reeds'}],
      choices: [{message: {content: `Tall[2][3]. See ${C}`}}],
    };
    const list = readSourceList(JSON.stringify(reply));
    expect(list.sources).toMatchObject([
      {url: A, title: null},
      {url: B, title: 'Reeds', ways: [{marker: '2'}, {marker: '2', line: 1}]},
      {url: C, origin: 'ai-take'},
    ]);
    expect(list.warnings).toEqual(['Marker [3] on line 1 has no source.']);
  });

  it('reads the agent shape', () => {
    const output = [
      {type: 'search_results', results: [{id: 4, url: A, title: 'Tides'}]},
      {type: 'message', content: [{type: 'output_text', text: 'High[web:4].', annotations: []}]},
    ];
    expect(readSourceList(JSON.stringify({output}))).toMatchObject({
      sources: [{url: A, title: 'Tides', origin: 'perplexity', ways: [{marker: '4'}, {marker: 'web:4'}]}],
      warnings: [],
      exhibit: 'High[web:4].',
    });
  });

  it('says why broken JSON or an error reply cannot be read', () => {
    expect(() => readSourceList(`{"citations": ["${A}"`)).toThrow(/cut short or broken/);
    expect(() => readSourceList('{"error": {"message": "Invalid key"}}')).toThrow(/Invalid key/);
  });
});

describe('plain lists and tables', () => {
  it('completes bare domains and reports stray lines', () => {
    const list = read('www.tides.example/a', 'to do', 'https://tides.example/0,15,00.html');
    expect(urls(list)).toEqual(['https://www.tides.example/a', 'https://tides.example/0,15,00.html']);
    expect(list.warnings).toEqual(['Line 2 has no web address: “to do”.']);
  });

  it('takes a title from before its address, on the same line or the one above', () => {
    expect(read(`- Tides: ${A}`, `- Reeds - ${B}`)).toMatchObject({
      sources: [{title: 'Tides'}, {title: 'Reeds'}],
      exhibit: null,
    });
    expect(read('High[1].', '', '**Sources:**', '1. Tides', `   ${A}`)).toMatchObject({
      sources: [{url: A, title: 'Tides', ways: [{marker: '1'}, {marker: '1'}]}],
      warnings: [],
    });
  });

  it('reads a table without a header', () => {
    expect(titles(read(`Tides\t${A}`, `Reeds\t${B}`))).toEqual(['Tides', 'Reeds']);
    expect(titles(read(`${A},Tide tables`, `${B},All about reeds`))).toEqual(['Tide tables', 'All about reeds']);
  });

  it('does not take lines of prose with one comma each for a table', () => {
    expect(urls(read(`See ${C}, ${A}`, `Then this, ${B}`)).sort()).toEqual([A, B, C].sort());
  });
});

describe('properties', () => {
  const options = {seed: 7, numRuns: 60};
  const path = fc.array(fc.constantFrom('a', 'B', '_', '-x', '/y', '(z)', '%20', 'é', ',1', '~u', '.v'), {
    maxLength: 6,
  });
  const addresses = fc
    .array(fc.tuple(path, fc.constantFrom('', '?a=1&b=2', '#part')), {minLength: 1, maxLength: 6})
    .map(each => each.map(([parts, end], index) => `https://site${index}.example/p${parts.join('')}${end}`));
  const cite = (all, mark) => `A claim${all.map((_, index) => mark(index + 1)).join('')}.\n\n`;
  const list = (all, line) => all.map((url, index) => line(url, index + 1)).join('\n');
  const forms = [
    all => all.join('\n'),
    all => `${cite(all, n => `[${n}]`)}Citations:\n${list(all, (url, n) => `[${n}] ${url}`)}`,
    all => `${cite(all, n => `[^${n}]`)}${list(all, (url, n) => `[^${n}]: ${url.replace(/[&_]/g, '\\$&')}`)}`,
    all => `## Sources\n\n${list(all, (url, n) => `${n}. [Page ${n}](${url})`)}`,
    all => list(all, (url, n) => `A claim [${n}](${url}).`),
    all => stringify([['Title', 'URL'], ...all.map(url => ['A, "quoted"; title', url])]),
    all => stringify([['Link', 'Note'], ...all.map(url => [url, ''])], {delimiter: ';'}),
    all => JSON.stringify({citations: all, choices: [{message: {content: cite(all, n => `[${n}]`)}}]}, null, 1),
  ];

  it('finds the same addresses in every form, however the file was saved', async () => {
    const property = fc.property(addresses, fc.boolean(), (all, onWindows) => {
      for (const form of forms) {
        const found = readSourceList(onWindows ? `\ufeff${form(all).replaceAll('\n', '\r\n')}` : form(all));
        expect([urls(found), found.warnings]).toEqual([all, []]);
      }
    });
    await fc.assert(property, options);
  });

  it('folds other spellings into the first, keeping each way', async () => {
    const property = fc.property(addresses, all => {
      const found = read(...all, ...all.map(url => url.replace('https://', 'http://www.')));
      expect(urls(found)).toEqual(all);
      expect(found.sources.map(source => source.ways.length)).toEqual(all.map(() => 2));
    });
    await fc.assert(property, options);
  });

  it('loses no listed address to the prose above it', async () => {
    const scrap = fc.constantFrom(
      'word',
      ' ',
      '\n',
      '\n\n',
      '[1]',
      '[^2]',
      '```',
      '<div>',
      '"',
      ',',
      '# ',
      '---',
      '|',
      '`',
    );
    const property = fc.property(fc.array(scrap), addresses, (scraps, all) => {
      expect(urls(readSourceList(`${scraps.join('')}\n\n${forms[1](all)}`))).toEqual(all);
    });
    await fc.assert(property, options);
  });
});

describe('lists as people paste them', () => {
  it.each([
    [['Tides report', A, '', 'Reeds today', B]],
    [['Tides report', A, 'Reeds today', B]],
    [['Here is what I found:', '', '1. Tides report', `   ${A}`, '2. **Reeds today**', `   URL: ${B}`]],
    [['[1] Tides report', A, '[2] Reeds today', B]],
    [[A, 'Tides report', B, 'Reeds today']],
  ])('keeps titles on lines of their own, with no heading: %j', lines => {
    expect(read(...lines).sources).toMatchObject([
      {url: A, title: 'Tides report'},
      {url: B, title: 'Reeds today'},
    ]);
  });

  it('takes no title from a lead-in or a heading', () => {
    expect(titles(read('See these:', A, '', 'Further reading', B, C))).toEqual([null, null, null]);
  });

  it('keeps Japanese titles, and ends an address at Japanese punctuation', () => {
    const list = read(
      `[1] 助成金の年次報告 ${A}`,
      `[2] [夜間バスの再開について](${B})`,
      '',
      `詳細は（${C}）。次の文です。`,
    );
    expect([urls(list), titles(list)]).toEqual([
      [A, B, C],
      ['助成金の年次報告', '夜間バスの再開について', null],
    ]);
  });

  it('joins an address that was broken over lines, but not a following word or site', () => {
    const list = read('References', `1. Tides. ${A}/high-`, 'and-', 'low', `2. Reeds. ${A}/`, 'Notes');
    expect(urls(list)).toEqual([`${A}/high-and-low`, `${A}/`]);
    expect(urls(read(`${A}/`, 'reeds.example/a'))).toEqual([`${A}/`, 'https://reeds.example/a']);
  });

  it('takes a mail filter’s wrapper off, and folds the repeat', () => {
    expect(
      urls(read(`https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(A)}&data=1`, A)),
    ).toEqual([A]);
  });
});
