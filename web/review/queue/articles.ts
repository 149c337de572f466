import {useEffect} from 'react';
import {type ItemText, readingTime} from '../../../zero-schema/review/queue/article.ts';
import {post} from '../../core/sync/api.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {Store, useSelected} from '../../core/widgets/store.ts';

const MOST_KEPT = 200;
/** A browser opens six connections to a server, and slow sites must not take them all. */
const AT_ONCE = 3;

const texts = new Store<ReadonlyMap<string, ItemText>>(new Map());
const loading = new Set<string>();
let wanted: readonly string[] = [];

async function load(itemId: string, retry = false): Promise<void> {
  loading.add(itemId);
  const text: ItemText = await post('/queue/text', {itemId, retry})
    .then(response => response.json())
    .catch(error => ({readable: false, why: messageOf(error), mayRetry: true}));
  loading.delete(itemId);
  texts.set(new Map([...texts.get(), [itemId, text] as const].slice(-MOST_KEPT)));
  loadWanted();
}

function loadWanted(): void {
  for (const [index, id] of wanted.entries()) {
    // The item on screen has a connection of its own.
    const hasRoom = loading.size < AT_ONCE + (index === 0 ? 1 : 0);
    if (hasRoom && !loading.has(id) && !texts.get().has(id)) void load(id);
  }
}

export function retryText(itemId: string): void {
  texts.set(new Map([...texts.get()].filter(([id]) => id !== itemId)));
  void load(itemId, true);
}

/** An item's text, or undefined while it is fetched. Those of `upcoming` are fetched ahead, in order. */
export function useItemText(itemId: string, upcoming: readonly string[]): ItemText | undefined {
  const ids = [itemId, ...upcoming.slice(0, 12)].join(' ');
  useEffect(() => {
    wanted = ids.split(' ');
    loadWanted();
    return () => {
      wanted = [];
    };
  }, [ids]);
  return useSelected(texts, all => all.get(itemId));
}

/** Such as "4 min", once the item's text has been fetched. */
export function useReadingTime(itemId: string): string | null {
  const text = useSelected(texts, all => all.get(itemId));
  return text?.readable ? readingTime(text.words) : null;
}
