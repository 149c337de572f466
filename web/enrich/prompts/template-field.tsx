import {type KeyboardEvent, type ReactNode, useId, useRef, useState} from 'react';
import {flushSync} from 'react-dom';
import {ACCEPTED_ITEMS, SITE_TEXT} from '../../../zero-schema/enrich/fires/templates.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const OFFERED = 8;
const CHIPS = 16;

/** A text area in which "{{" offers the sheet's columns. */
export function TemplateField({value, onChange}: {value: string; onChange(text: string): void}): ReactNode {
  const {columns} = useSheet();
  const area = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [caret, setCaret] = useState<number>();
  const [picked, setPicked] = useState(0);
  const tokens = [...new Set([ACCEPTED_ITEMS, ...columns.map(({name}) => name.trim()), 'domain', SITE_TEXT])].filter(
    token => !/[{}]/.test(token),
  );
  const typed = caret === undefined ? undefined : /\{\{([^{}\n]*)$/.exec(value.slice(0, caret))?.[1];
  const place = (token: string): number => token.toLowerCase().indexOf(typed?.trim().toLowerCase() ?? '');
  const offers = typed === undefined ? [] : tokens.filter(token => place(token) >= 0);
  const shown = offers.toSorted((a, b) => place(a) - place(b)).slice(0, OFFERED);

  function insert(token: string): void {
    const {selectionStart = value.length, selectionEnd = value.length} = area.current ?? {};
    const before = `${value.slice(0, selectionStart).replace(/\{\{[^{}\n]*$/, '')}{{${token}}}`;
    const after = value.slice(selectionEnd);
    flushSync(() => onChange(before + (typed === undefined ? after : after.replace(/^[^{}\n]*\}\}/, ''))));
    area.current?.focus();
    area.current?.setSelectionRange(before.length, before.length);
    setCaret(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const token = shown[picked];
    if (!token || event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown') setPicked((picked + 1) % shown.length);
    else if (event.key === 'ArrowUp') setPicked((picked + shown.length - 1) % shown.length);
    else if (event.key === 'Enter' || event.key === 'Tab') insert(token);
    else if (event.key === 'Escape') setCaret(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className="template field">
        <label className="muted" htmlFor={`${listId}-text`}>
          Template
        </label>
        <textarea
          ref={area}
          id={`${listId}-text`}
          className="input"
          required
          value={value}
          placeholder="Type {{ to put in a column. For example: In one sentence, what does {{name}} fund?"
          aria-autocomplete="list"
          aria-controls={shown.length > 0 ? listId : undefined}
          aria-activedescendant={shown.length > 0 ? `${listId}-${picked}` : undefined}
          onKeyDown={onKeyDown}
          onBlur={() => setCaret(undefined)}
          onSelect={({currentTarget}) => currentTarget.selectionStart !== caret && setCaret(undefined)}
          onChange={({target}) => {
            onChange(target.value);
            setCaret(target.selectionStart);
            setPicked(0);
          }}
        />
        {shown.length > 0 && (
          <div className="menu" id={listId} role="listbox" aria-label="Columns">
            {shown.map((token, index) => (
              <div
                key={token}
                id={`${listId}-${index}`}
                className="menu-item"
                role="option"
                tabIndex={-1}
                aria-selected={index === picked}
                data-highlighted={index === picked || undefined}
                onMouseDown={event => {
                  event.preventDefault();
                  insert(token);
                }}
              >
                {token}
              </div>
            ))}
          </div>
        )}
      </div>
      <div className="row wrap">
        <span className="muted">Insert</span>
        {tokens.slice(0, CHIPS).map(token => (
          <button key={token} type="button" className="chip outline token" tabIndex={-1} onClick={() => insert(token)}>
            {token}
          </button>
        ))}
      </div>
    </>
  );
}
