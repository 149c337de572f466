const LONGEST_HOLD_MS = 20_000;

/** What has been pressed during a hold, ready to be done. */
let waiting: (() => void)[] | undefined;

function pressAgain(pressed: KeyboardEvent): void {
  const isLeftToBrowser = (document.activeElement ?? document.body).dispatchEvent(
    new KeyboardEvent('keydown', pressed),
  );
  if (!isLeftToBrowser || pressed.ctrlKey || pressed.metaKey) return;
  // A browser types only for keys that a person has just pressed.
  if ([...pressed.key].length === 1) document.execCommand('insertText', false, pressed.key);
  else if (pressed.key === 'Backspace') document.execCommand('delete');
}

function holdClipboard(event: ClipboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', event.clipboardData?.getData('text/plain') ?? '');
  const paste = new ClipboardEvent('paste', {clipboardData, bubbles: true, cancelable: true});
  waiting?.push(() => (event.type === 'paste' ? document.body.dispatchEvent(paste) : document.execCommand(event.type)));
}

/** True if the key has been put by for later. */
export function holdsKey(event: KeyboardEvent): boolean {
  if (!waiting || event.key === 'Escape') return false;
  event.stopPropagation();
  if ((event.ctrlKey || event.metaKey) && /^[cxv]$/i.test(event.key)) return true;
  event.preventDefault();
  waiting.push(() => pressAgain(event));
  return true;
}

/**
 * Keeps back keys and pastes until the cursor has arrived, so that none acts on the cell that it is leaving. They are
 * dropped if it does not arrive, or at a click or Escape, which abort the signal that `travel` is given.
 */
export async function holdKeysDuring(travel: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const hold = new AbortController();
  const {signal} = hold;
  const release = (): void => hold.abort();
  const pressed: (() => void)[] = [];
  waiting = pressed;
  signal.addEventListener('abort', () => (waiting = undefined));
  const options = {capture: true, signal};
  for (const type of ['copy', 'cut', 'paste'] as const) window.addEventListener(type, holdClipboard, options);
  window.addEventListener('pointerdown', release, options);
  window.addEventListener('keydown', ({key}) => key === 'Escape' && release(), options);
  const timer = setTimeout(release, LONGEST_HOLD_MS);
  try {
    await travel(signal);
    if (signal.aborted) return;
  } finally {
    clearTimeout(timer);
    release();
  }
  for (const press of pressed) press();
}
