const PLAIN = /^[ -~]*$/;

/** Marks that people leave out when they type. Those of Indic scripts, Thai and kana make another word, and stay. */
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u065f]|(?=\p{sc=Hebrew})\p{M}|\p{Cf}/gu;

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
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς’]/g, letter => UNDECOMPOSED[letter] ?? letter)
    .replace(/\s/g, ' ');
}

/** Folded words without punctuation, so that a menu's "Actualités" and a path's "actualites" match. */
export function foldWords(text: string): string {
  // Unicode's classes are slow, and most text needs none of them.
  const word = /[^\n -~]/.test(text) ? /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu : /[a-z\d]+/g;
  return fold(text).match(word)?.join(' ') ?? '';
}
