import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {rankedIn} from '../../zero-schema/sources/ranking.ts';
import type {Source} from '../../zero-schema/sources/source.ts';
import * as verbs from '../../zero-schema/sources/verbs.ts';
import {useVerbs, type Verbs} from '../core/sync/use-verbs.ts';
import {complain} from '../core/widgets/toasts.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';

export type BlockTab = 'text' | 'search' | 'receipt' | 'provenance' | 'reject' | 'override';

type OnSource = (source: Source) => unknown;

export type SourceActions = Record<
  'promote' | 'archive' | 'reopen' | 'remove' | 'validate' | 'toggleSensitivity' | 'searchTitle' | 'findCopy',
  OnSource
> & {
  show(source: Source, tab: BlockTab | undefined): void;
  /** Moves a source one place up or down in a section. */
  nudge(source: Source, section: string, among: readonly Source[], by: 1 | -1): void;
};

export function useSourceActions(): SourceActions {
  const {sheet, view, readOnly} = useSheet();
  const sheetId = sheet.id;
  const {act: send} = useVerbs();
  const act: Verbs['act'] = async (verb, args) => (readOnly ? void complain(readOnly) : send(verb, args));

  function show({id}: Source, tab: BlockTab | undefined): void {
    view.open.set({recordId: id, tab});
    // On the verdict, the next letter is a command and not the start of an edit.
    if (tab !== 'reject' && tab !== 'override') view.goTo(id, fieldColumnId(sheetId, 'verdict'));
  }
  const search = (provider: 'searxng' | 'wayback') => (source: Source) => {
    show(source, 'search');
    return act(verbs.searchSources, {sheetId, recordId: source.id, provider});
  };

  return {
    show,
    promote: ({id}) => act(verbs.promoteSources, {sheetId, recordIds: [id]}),
    validate: ({id}) => act(verbs.validateSources, {sheetId, recordIds: [id]}),
    archive: ({id}) => act(verbs.archiveSource, {recordId: id}),
    reopen: ({id}) => act(verbs.reopenSource, {recordId: id}),
    remove: ({id}) => act(verbs.deleteSource, {recordId: id}),
    searchTitle: search('searxng'),
    findCopy: search('wayback'),
    toggleSensitivity: ({id, sensitivity}) =>
      act(verbs.editSource, {
        recordId: id,
        sensitivity: sensitivity === 'internal_only' ? 'citable_externally' : 'internal_only',
      }),
    nudge({id}, section, among, by) {
      const ranked = rankedIn(among, section);
      const at = ranked.findIndex(each => each.id === id);
      if (at < 0) return complain('A dead, archived or rejected source has no rank.');
      const beforeId = ranked[by < 0 ? at - 1 : at + 2]?.id ?? null;
      if (ranked[at + by]) void act(verbs.rankSource, {recordId: id, section, beforeId});
    },
  };
}
