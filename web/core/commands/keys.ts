import {Store} from '../widgets/store.ts';
import {commandSets} from './commands.ts';
import {holdsKey} from './hold-keys.ts';

const TEXT_FIELD = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [contenteditable=true]';
const OWN_KEYS = '[role=dialog], [role=menu], [role=listbox]';

/** On a data cell, typing edits, as in any spreadsheet. The grid is offered each typed key here, and says if it took it. */
export const typingTaker = new Store<((event: KeyboardEvent) => boolean) | null>(null);

/** A character, or the start of an accented or composed one. Alt and AltGr type signs, never plain letters. */
const isTyping = ({key, ctrlKey, metaKey, altKey}: KeyboardEvent): boolean =>
  ([...key].length === 1 || key === 'Dead' || key === 'Process') &&
  !metaKey &&
  (altKey ? !/^[a-z\d]$/i.test(key) : !ctrlKey);

function keyName(event: KeyboardEvent): string {
  const key = event.key.toLowerCase();
  // Signs such as "?" need Shift on some layouts and not on others, so Shift counts only with letters and named keys.
  const shifted = event.shiftKey && /^[a-z ]/.test(key);
  return `${event.ctrlKey || event.metaKey ? 'mod+' : ''}${event.altKey ? 'alt+' : ''}${shifted ? 'shift+' : ''}${key}`;
}

/** Runs the command that a key press stands for, if the place where it was pressed allows. */
export function handleKey(event: KeyboardEvent): void {
  const {target} = event;
  if (!(target instanceof Element) || event.isComposing || typeof event.key !== 'string') return;
  if (holdsKey(event)) return;
  const name = keyName(event);
  const inText = target.closest(TEXT_FIELD) !== null;
  if (isTyping(event) && (inText || typingTaker.get()?.(event))) return;
  if ((name === 'enter' || name === ' ') && target.closest('button, a, summary')) return;

  const layer = target.closest(OWN_KEYS);
  for (const {commands, within, where} of commandSets.get()) {
    const home = within?.current;
    const inReach = within ? home?.contains(target) && (!layer || layer.contains(home)) : !layer;
    if (!inReach || where?.(target) === false) continue;
    const command = commands.current.find(each => !each.disabled && !each.native && each.keys?.includes(name));
    if (!command || (inText && !command.inText)) continue;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || command.repeats) command.run();
    return;
  }
}

const KEY_WORDS: Record<string, string> = {
  mod: /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl',
  escape: 'Esc',
  pageup: 'Page Up',
  pagedown: 'Page Down',
  contextmenu: 'Menu',
  ' ': 'Space',
  arrowup: '↑',
  arrowdown: '↓',
  arrowleft: '←',
  arrowright: '→',
};

export const keyWords = (key: string): string =>
  key
    .split('+')
    .map(part => KEY_WORDS[part] ?? part.charAt(0).toUpperCase() + part.slice(1))
    .join(' ');
