const MOST_TEXTS = 2000;
const LONGEST_TEXT = 300;

/** Works `read` out once for each page or element. Callers share the result, so they must not change it. */
export function oncePer<Subject extends object, Result>(
  read: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return subject => {
    if (!results.has(subject)) results.set(subject, read(subject));
    return results.get(subject) as Result;
  };
}

/** Remembers what `read` made of recent short texts. Many rules ask the same thing of each of a page's links. */
export function oncePerText<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return text => {
    if (text.length > LONGEST_TEXT) return read(text);
    if (!results.has(text)) {
      if (results.size === MOST_TEXTS) results.clear();
      results.set(text, read(text));
    }
    return results.get(text) as Result;
  };
}
