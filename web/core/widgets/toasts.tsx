import {X} from 'lucide-react';
import type {ReactNode} from 'react';
import {Button} from './button.tsx';
import {Store, useStore} from './store.ts';

type Toast = {id: number; text: string; isProblem: boolean};

const SHOWN_MS = {note: 4000, problem: 15_000};
const toasts = new Store<Toast[]>([]);
let nextId = 0;

const dismiss = (id: number): void => toasts.set(toasts.get().filter(toast => toast.id !== id));

function show(text: string, isProblem: boolean): void {
  const id = nextId++;
  // A new note takes the place of the last one. Problems stay until they have been read.
  const kept = toasts.get().filter(toast => toast.isProblem && toast.text !== text);
  toasts.set([...kept.slice(-2), {id, text, isProblem}]);
  setTimeout(() => dismiss(id), isProblem ? SHOWN_MS.problem : SHOWN_MS.note);
}

export const tell = (text: string): void => show(text, false);
export const complain = (text: string): void => show(text, true);

export function Toasts(): ReactNode {
  return (
    <div className="toasts stack tight" aria-live="polite">
      {useStore(toasts).map(({id, text, isProblem}) => (
        <div key={id} className="toast row" role={isProblem ? 'alert' : 'status'}>
          <span className="grow">{text}</span>
          <Button look="quiet" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X size={14} />
          </Button>
        </div>
      ))}
    </div>
  );
}
