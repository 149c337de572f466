import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {NO_SECTION} from '../../zero-schema/sources/ranking.ts';
import type {Source} from '../../zero-schema/sources/source.ts';
import {type Command, useCommands} from '../core/commands/commands.ts';
import {openOutside} from '../core/widgets/outside-link.tsx';
import {stepRow} from '../enrich/fires/row-commands.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {type BlockTab, useSourceActions} from './use-source-actions.ts';
import {useSources} from './use-sources.ts';

const group = 'On a source';

/** Keys for the source under the cursor. */
export function SourceCommands(): null {
  const {sheet, view} = useSheet();
  const sources = useSources();
  const actions = useSourceActions();

  function step(by: 1 | -1): void {
    const open = view.open.get();
    // A half-written rejection is about one source, and must not follow the cursor to the next.
    if (open?.tab === 'reject' || open?.tab === 'override') view.open.set({recordId: open.recordId});
    stepRow(view, by, fieldColumnId(sheet.id, 'verdict'));
  }
  const onSource = (label: string, keys: string[], run: (source: Source) => unknown): Command => ({
    label,
    group,
    keys,
    run() {
      const source = sources.find(({id}) => id === view.current()?.id);
      return source ? run(source) : step(1);
    },
  });
  const show = (label: string, key: string, tab: BlockTab): Command =>
    onSource(label, [key], source => actions.show(source, tab));
  const nudge = (by: 1 | -1) => (source: Source) =>
    actions.nudge(source, source.sections[0] ?? NO_SECTION, sources, by);

  useCommands([
    onSource('Add to corpus', ['a'], actions.promote),
    show('Reject, with a note', 'x', 'reject'),
    onSource('Archive the source', ['shift+x'], actions.archive),
    onSource('Decide again', ['u'], actions.reopen),
    onSource('Delete the source', [], actions.remove),
    onSource('Check again', ['v'], actions.validate),
    show('Set my own verdict', 'shift+v', 'override'),
    onSource('Search for its title', ['s'], actions.searchTitle),
    onSource('Find the Wayback copy', ['shift+s'], actions.findCopy),
    onSource('Switch between internal and citable', ['c'], actions.toggleSensitivity),
    onSource('Rank higher in its first section', ['alt+arrowup'], nudge(-1)),
    onSource('Rank lower in its first section', ['alt+arrowdown'], nudge(1)),
    show('Show the text and extracts', 't', 'text'),
    show('Show the receipt', 'r', 'receipt'),
    show('Show how it was found', 'e', 'provenance'),
    onSource('Open the page', ['o'], ({url}) => openOutside(url)),
    {label: 'Next', group, keys: ['j'], repeats: true, run: () => step(1)},
    {label: 'Previous', group, keys: ['k'], repeats: true, run: () => step(-1)},
  ]);
  return null;
}
