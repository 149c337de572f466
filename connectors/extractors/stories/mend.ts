import type {FoundItem} from '../../connector.ts';
import {isReadMore} from '../../pages/listed-posts.ts';
import {readDate} from '../../pages/read-date.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';

const BUTTON =
  phrases(`click here, listen here, watch here, watch now, read here, view here, event details, view details,
  d'infos, hier klicken, cliquez ici`);
const ADDRESS = /^(?:https?:\/\/|www\.)\S+$/i;
const DAY_IN_PATH = /(?<!\d)((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?!\d)/;
const MONTH_IN_PATH = /\/((?:19|20)\d\d)[/-](0[1-9]|1[0-2])\//;

/** True for a link's words that say nothing of the story. */
const isNoHeadline = (title: string): boolean =>
  ADDRESS.test(title) || isReadMore(title) || fold(title).replace(BUTTON, '').trim() === '';

function titleInAddress(url: URL): string | undefined {
  const slug = pathSegments(url).at(-1) ?? '';
  const words = slug
    .replace(/\.\w{3,4}$/, '')
    .split(/[-_+\s]+/)
    .filter(word => !/^\d{5,}$/.test(word));
  const title = words.join(' ').trim();
  return words.length > 1 ? title.charAt(0).toUpperCase() + title.slice(1) : undefined;
}

function dateInAddress({pathname}: URL): {publishedAt: string; isMonth?: true} | undefined {
  const day = readDate(pathname) ?? readDate(DAY_IN_PATH.exec(pathname)?.slice(1).join('-') ?? '');
  if (day) return {publishedAt: day};
  const month = MONTH_IN_PATH.exec(pathname);
  return month ? {publishedAt: `${month[1]}-${month[2]}-01T00:00:00.000Z`, isMonth: true} : undefined;
}

/** Fills in from a story's address what its list left out. `details.dated` is "month" when the day is unknown. */
export function mendFromAddress(item: FoundItem): FoundItem {
  const url = URL.parse(item.url);
  if (!url || item.details?.post || item.details?.unresolved) return item;
  const date = item.publishedAt ? undefined : dateInAddress(url);
  return {
    ...item,
    title: (isNoHeadline(item.title) && titleInAddress(url)) || item.title,
    ...(date && {publishedAt: date.publishedAt}),
    ...(date?.isMonth && {details: {...item.details, dated: 'month'}}),
  };
}
