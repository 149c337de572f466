import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {RowView} from '../../sheets/records/row-view.ts';

export const categoryColumnId = (pack: Pack): string => `category:${pack.key}`;

/** Opens a row at one category. The cursor goes to its counts, where letters are commands. */
export function openCategory(view: RowView, recordId: string, pack: Pack, tab?: string): void {
  view.open.set({recordId, packKey: pack.key, tab});
  view.goTo(recordId, categoryColumnId(pack));
}

const TYPE_WORDS: Record<string, string> = {
  official_blog_entry: 'Own post',
  official_press_release: 'Press release',
  official_social_post_item: 'Own social post',
  linkedin: 'LinkedIn',
  youtube: 'YouTube',
  tiktok: 'TikTok',
  'hacker-news': 'Hacker News',
};

export const typeWords = (type: string): string =>
  TYPE_WORDS[type] ?? type.charAt(0).toUpperCase() + type.slice(1).replaceAll('_', ' ');
