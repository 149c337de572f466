import {passagesOf, searchPassages} from '../../connectors/extractors/passages.ts';

const GAP = '[…]';

/**
 * As much of a source as fits in `room` characters: what a curator saved from it, then the passages nearest the
 * subject, then its opening. They keep the source's order, with a mark where something is left out.
 */
export function choosePassages(saved: readonly string[], text: string, subject: string, room: number): string {
  const own = passagesOf(text).map(each => ({text: each}));
  const kept = saved.flatMap(passagesOf).map(each => ({text: each}));
  const chosen = new Set<{text: string}>();
  let left = room;
  for (const passage of [...kept, ...searchPassages(own, subject).map(match => match.passage), ...own]) {
    const size = passage.text.length + GAP.length;
    if (chosen.has(passage) || size > left) continue;
    chosen.add(passage);
    left -= size;
  }
  return [...kept, ...own]
    .map(passage => (chosen.has(passage) ? passage.text : GAP))
    .filter((part, at, parts) => part !== GAP || parts[at - 1] !== GAP)
    .join('\n');
}
