const COMMON = new Set(
  'the and for from with that this these those when what how use are was has have its into about you your can all any one'.split(
    ' ',
  ),
);

/** The telling words of a text, cut to a rough stem so that "sources" meets "source" and "firing" meets "fire". */
export function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return new Set(
    words.filter(word => !COMMON.has(word)).map(word => word.replace(/(?<=...)(ations?|ing|e[ds]|[es])$/, '')),
  );
}
