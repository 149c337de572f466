import {type RefObject, useLayoutEffect, useRef} from 'react';
import {Store} from '../ui/store.ts';

export type Command = {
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
  run(): unknown;
};

export type CommandOptions = {
  /** Of two commands with one key, the higher wins. An open block is 1, above the grid's 0. */
  priority?: number;
  /** For a dialog or panel: its commands work only while it has focus, and no others do. */
  within?: RefObject<HTMLElement | null>;
};

export type CommandSet = CommandOptions & {commands: RefObject<readonly Command[]>};

/** Everything that can be done right now, highest priority first. Keys and the key sheet both read this. */
export const commandSets = new Store<readonly CommandSet[]>([]);

/** Offers commands for as long as the component is on screen. */
export function useCommands(commands: readonly Command[], {priority = 0, within}: CommandOptions = {}): void {
  const latest = useRef(commands);
  useLayoutEffect(() => {
    latest.current = commands;
  });
  useLayoutEffect(() => {
    const set = {commands: latest, priority, within};
    commandSets.set([...commandSets.get(), set].sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0)));
    return () => commandSets.set(commandSets.get().filter(other => other !== set));
  }, [priority, within]);
}
