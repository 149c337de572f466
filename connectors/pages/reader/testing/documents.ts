export const ADDRESS = 'https://harbourpost.example/news/marsh-restored';
export const TITLE = 'Volunteers restore the salt marsh';

/** Nineteen words a paragraph. */
export const paragraphs = (count, topic = 'marsh') =>
  Array.from(
    {length: count},
    (_, index) =>
      `<p>On day ${index} the ${topic} volunteers dug channels, counted wading birds and planted reeds along the eastern bank together.</p>`,
  ).join('');

export const page = (body, {title = `${TITLE} | Estuary Post`, head = '', lang = 'en-GB'} = {}) =>
  `<!doctype html><html lang="${lang}"><head><title>${title}</title>${head}</head>
  <body><nav><a href="/">Home</a> <a href="/login">Sign in</a></nav><main>${body}</main></body></html>`;

export const story = (count, after = '', options = {}) =>
  page(`<article><h1>${TITLE}</h1>${paragraphs(count)}${after}</article>`, options);

export const jsonLd = fields =>
  `<script type="application/ld+json">${JSON.stringify({'@graph': [{'@type': 'NewsArticle', ...fields}]})}</script>`;

export const replyOf = (body, {type = 'text/html; charset=utf-8', ...rest} = {}) => ({
  ok: true,
  url: ADDRESS,
  status: 200,
  headers: {'content-type': type},
  body: Buffer.from(body),
  ...rest,
});

/** One page of text. Readers rebuild the missing cross-reference table. */
function pdf(lines) {
  const stream = `BT /F1 10 Tf 14 TL 40 760 Td ${lines.map(line => `(${line}) Tj T*`).join(' ')} ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>',
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`;
}

export const REPORT = pdf([
  'Salt marsh survey',
  '4 March 2025',
  ...Array(4).fill('The volunteers counted wading birds along the eastern bank each week'),
]);
