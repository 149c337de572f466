const literal = (text: string): string => `(${text.replace(/[\\()]/g, '\\$&').replace(/[^ -~]/g, "'")})`;

/** A one-page PDF of plain text. */
export function onePagePdf(title: string, paragraphs: string[]): string {
  const lines = [title, ...paragraphs].flatMap(text => [...(text.match(/\S.{0,88}(?=\s|$)/g) ?? []), '']);
  const content = `BT /F1 11 Tf 15 TL 56 790 Td\n${lines.map(line => `${literal(line)} Tj T*`).join('\n')}\nET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    `<< /Title ${literal(title)} >>`,
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info ${objects.length} 0 R >>`;
  return `${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`;
}
