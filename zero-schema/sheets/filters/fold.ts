const PLAIN = /^[ -~]*$/;

const UNDECOMPOSED: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '’': "'",
};

/** Text as it is compared: without case or accents, and with every kind of space as a plain one. */
export function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .replace(/[ßæœøłđıς’]/g, letter => UNDECOMPOSED[letter] ?? letter)
    .replace(/\s/g, ' ');
}
