import {type RefObject, useLayoutEffect, useRef} from 'react';
import {Store} from '../widgets/store.ts';

export type Command = {
  /** Empty for a key that needs no line on the key sheet. */
  label: string;
  /** The heading it stands under on the key sheet. */
  group: string;
  /** Such as "f", "shift+f", "mod+z" (Ctrl or Cmd), "escape" or "?". */
  keys?: readonly string[];
  /** A disabled command lets its key pass to the next that has it. */
  disabled?: boolean;
  /** It also works while a text field has focus. Only for keys that type nothing. */
  inText?: boolean;
  /** It repeats while its key is held. Left off, a held key cannot spend or decide over and over. */
  repeats?: boolean;
  /** It makes sense only as a key, so the palette leaves it out. */
  keyOnly?: boolean;
  /** The browser handles the key, so it is only listed. The palette still calls `run`. */
  native?: boolean;
  run(): unknown;
};

export type CommandOptions = {
  /** Of two commands with one key, the higher wins. An open block is 1, above the grid's 0. */
  priority?: number;
  /** For a dialog or panel: its commands work only while it has focus, and no others do. */
  within?: RefObject<HTMLElement | null>;
  /** Limits the keys to where this holds for the focused element. It must be a stable function. */
  where?(target: Element): boolean;
};

export type CommandSet = CommandOptions & {commands: RefObject<readonly Command[]>};

/** Everything that can be done right now, highest priority first. Keys and the key sheet both read this. */
export const commandSets = new Store<readonly CommandSet[]>([]);

/** Offers commands for as long as the component is on screen. */
export function useCommands(commands: readonly Command[], {priority = 0, within, where}: CommandOptions = {}): void {
  const latest = useRef(commands);
  useLayoutEffect(() => {
    latest.current = commands;
  });
  useLayoutEffect(() => {
    const set = {commands: latest, priority, within, where};
    commandSets.set([...commandSets.get(), set].sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0)));
    return () => commandSets.set(commandSets.get().filter(other => other !== set));
  }, [priority, within, where]);
}
