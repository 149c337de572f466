import {useQuery} from '@rocicorp/zero/react';
import {Command as List} from 'cmdk';
import {Search} from 'lucide-react';
import {type ReactNode, use, useEffect, useState} from 'react';
import {flushSync} from 'react-dom';
import {useLocation} from 'wouter';
import {queries} from '../../../zero-schema/queries.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {useStore} from '../../core/widgets/store.ts';
import type {Row} from '../records/row-store.ts';
import {SheetContext, useSheet} from '../records/sheet-context.ts';
import {useAnswer} from '../records/use-answer.ts';
import {WindowLink} from '../records/window-link.ts';
import {commandEntries, matcher, type PaletteEntry, recordEntries} from './palette-entries.ts';
import {paletteFallback, paletteOpen, paletteSheet} from './palette-state.ts';

const NO_LINK = new WindowLink();

function useEntries(query: string): PaletteEntry[] {
  const [commands] = useState(() => commandEntries(document.activeElement));
  const [sheets] = useQuery(queries.sheets.all());
  const [path, navigate] = useLocation();
  const open = useStore(paletteSheet);
  const fallback = useStore(paletteFallback);
  const matches = matcher(query);
  const named = useAnswer(open?.view.link ?? NO_LINK, query ? {what: 'named', text: query} : undefined);

  function goTo({id, record}: Row): void {
    if (path !== `/sheets/${record.sheetId}`) navigate(`/sheets/${record.sheetId}${location.search}`);
    open?.view.goTo(id);
  }
  const otherSheets = sheets
    .filter(({id, archivedAt, name}) => archivedAt === null && id !== open?.sheet.id && matches(name))
    .map(({id, name}) => ({id, group: 'Sheets', label: name, run: () => navigate(`/sheets/${id}`)}));
  const asked = query &&
    fallback && {id: 'ask', group: 'Ask', label: fallback.label(query), run: () => fallback.run(query)};
  const isLooking = open?.view.link.isOpen.get() && !named.isCurrent;
  const byLabel = commands.filter(({label}) => matches(label));
  return [
    ...(byLabel.length > 0 ? byLabel : commands.filter(({label, group}) => matches(`${group} ${label}`))),
    ...(open && named.isCurrent ? recordEntries(open, named.answer ?? [], goTo) : []),
    ...otherSheets,
    // Not while records may yet come, or Enter would ask about a name that the sheet has.
    ...(asked && !isLooking ? [asked] : []),
  ];
}

function PaletteDialog(): ReactNode {
  const [query, setQuery] = useState('');
  const entries = useEntries(query.trim());
  function choose({run}: PaletteEntry): void {
    flushSync(() => paletteOpen.set(false));
    // After the dialog has given the focus back, so that the command can take it elsewhere.
    setTimeout(run);
  }
  return (
    <Dialog title="Search or ask" width={620} onClose={() => paletteOpen.set(false)}>
      <List className="palette" label="Search commands, sheets and records" shouldFilter={false} loop>
        <List.Input
          className="input"
          placeholder="A command, a sheet or a record"
          value={query}
          onValueChange={setQuery}
        />
        {entries.length === 0 && <p className="muted">No command, sheet or record matches “{query}”.</p>}
        <List.List>
          {[...Map.groupBy(entries, entry => entry.group)].map(([group, listed]) => (
            <List.Group key={group} heading={group}>
              {listed.map(entry => (
                <List.Item key={entry.id} value={entry.id} className="menu-item" onSelect={() => choose(entry)}>
                  <span className="grow clip">
                    {entry.label} <span className="muted">{entry.note}</span>
                  </span>
                  {entry.key && <kbd>{keyWords(entry.key)}</kbd>}
                </List.Item>
              ))}
            </List.Group>
          ))}
        </List.List>
      </List>
    </Dialog>
  );
}

export function Palette(): ReactNode {
  const run = (): void => flushSync(() => paletteOpen.set(true));
  useCommands([{label: 'Search or ask', group: 'Anywhere', keys: ['mod+k'], inText: true, keyOnly: true, run}]);
  return useStore(paletteOpen) && <PaletteDialog />;
}

const PaletteButton = (): ReactNode => (
  <Button className="palette-button" hint={keyWords('mod+k')} onClick={() => paletteOpen.set(true)}>
    <Search size={15} display="none" />
    <span>Search or ask</span>
  </Button>
);

export function SheetPaletteButton(): ReactNode {
  const sheet = useSheet();
  useEffect(() => {
    paletteSheet.set(sheet);
    return () => paletteSheet.set(null);
  }, [sheet]);
  return <PaletteButton />;
}

/** A sheet has its own, which stands among the sheet's buttons. */
export const PagePaletteButton = (): ReactNode => !use(SheetContext) && <PaletteButton />;
