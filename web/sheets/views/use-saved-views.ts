import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useEffectEvent} from 'react';
import * as v from 'valibot';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {type ViewDefinition, ViewDefinitionSchema} from '../../../zero-schema/sheets/views/view.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';

export type SavedView = RowOf<'views'>;

export type SavedViews = {
  views: readonly SavedView[];
  active: SavedView | undefined;
  /** What is on screen now. */
  definition: ViewDefinition;
  isChanged: boolean;
  open(view: SavedView): void;
};

/** Postgres reorders an object's keys, and parsing puts them back in the schema's order. */
const spelling = (definition: ViewDefinition): string =>
  JSON.stringify(v.safeParse(ViewDefinitionSchema, definition).output);

export function useSavedViews(): SavedViews {
  const {sheet, bundle, isFocused, view} = useSheet();
  const [{viewId, bundleKey, filter, sort, allColumns}, update] = useViewState();
  const [views] = useQuery(queries.views.views({sheetId: sheet.id}));
  const active = views.find(({id}) => id === viewId);
  const definition = {bundleKey: isFocused ? bundle.key : null, filter, sort, allColumns};
  function open(saved: SavedView): void {
    view.open.set(null);
    update({viewId: saved.id, ...saved.definition});
  }

  // An address that names only a view opens it as it is saved.
  const openIfBare = useEffectEvent(() => {
    if (active && bundleKey === null && filter.length + sort.length === 0) update(active.definition);
  });
  useEffect(() => openIfBare(), [active?.id]);

  const isChanged = active !== undefined && spelling(active.definition) !== spelling(definition);
  return {views, active, definition, isChanged, open};
}
