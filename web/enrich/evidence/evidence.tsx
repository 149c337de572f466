import type {ComponentType, ReactNode} from 'react';
import {useState} from 'react';
import {readItemEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import type {Finding, Item} from '../../../zero-schema/schema.ts';
import type {FieldKey} from '../../../zero-schema/sheets/fields/fields.ts';
import {useFeatures} from '../../core/shell/feature.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {SavedPageView} from './saved-page.tsx';

declare module '../../core/shell/feature.tsx' {
  interface WebFeature {
    /** By field key: what shows an item's evidence in place of a saved page. */
    evidenceViews?: Partial<Record<FieldKey, ComponentType<{item: Item}>>>;
  }
}

function QuotedItem({itemId}: {itemId: string}): ReactNode {
  const [whole, setWhole] = useState(false);
  const {result, problem} = useRead(readItemEvidence, {itemId, whole});
  if (problem) return <Problem>{problem}</Problem>;
  if (result === undefined) return <p className="muted">Opening the saved copy…</p>;
  return result ? (
    <SavedPageView evidence={result} whole={whole} onWhole={setWhole} />
  ) : (
    <p className="muted">This has no page behind it.</p>
  );
}

/** What a suggestion rests on: its address, and the saved page with the quote marked. `item.id` may be its finding's. */
export function Evidence({item}: {item: Item & {finding?: Pick<Finding, 'itemId'>}}): ReactNode {
  const pack = useSheet().packs.find(({key}) => key === item.packKey);
  const [View] = useFeatures().flatMap(({evidenceViews}) => (pack && evidenceViews?.[pack.want]) || []);
  const itemId = item.finding?.itemId ?? item.id;
  return View ? <View item={item} /> : <QuotedItem key={itemId} itemId={itemId} />;
}
