const MOST_TEXTS = 2000;
const LONGEST_TEXT = 300;

/** Works `read` out once for each page or element. Callers share the result, so they must not change it. */
export function oncePer<Subject extends object, Result>(
  read: (subject: Subject) => Result,
): (subject: Subject) => Result {
  // Kept on the subject: a WeakMap would hold each page through the quick collections, to be freed by a slow one.
  const key = Symbol();
  return (subject: Subject & {[key]?: Result}) => {
    if (!(key in subject)) subject[key] = read(subject);
    return subject[key] as Result;
  };
}

/** Remembers what `read` made of recent short texts. Many rules ask the same thing of each of a page's links. */
export function oncePerText<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return text => {
    if (text.length > LONGEST_TEXT) return read(text);
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size === MOST_TEXTS) results.clear();
    const result = read(text);
    results.set(text, result);
    return result;
  };
}

/** `oncePer` for work that also takes a few words, such as a name. Every field of a visit asks the same of its pages. */
export function oncePerAnd<Subject extends object, Words extends string[], Result>(
  read: (subject: Subject, ...words: Words) => Result,
): (subject: Subject, ...words: Words) => Result {
  const resultsOf = oncePer((_: Subject) => new Map<string, Result>());
  return (subject, ...words) => {
    const [results, key] = [resultsOf(subject), words.join('\0')];
    if (!results.has(key)) results.set(key, read(subject, ...words));
    return results.get(key) as Result;
  };
}
