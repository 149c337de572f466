import {type ReactNode, useLayoutEffect, useRef, useState} from 'react';
import './review.css';

const LINE_HEIGHT = 52;
const LINES_DRAWN = 26;
const LINES_ABOVE = 3;

type ReviewListProps<Each> = {
  label: string;
  className?: string;
  items: readonly Each[];
  selectedId: string | undefined;
  line(item: Each): ReactNode;
};

/** Draws only the lines in view, so a key costs the same in a list of any length. */
export function ReviewList<Each extends {id: string}>(props: ReviewListProps<Each>): ReactNode {
  const {label, className = '', items, selectedId, line} = props;
  const frame = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const index = items.findIndex(({id}) => id === selectedId);

  useLayoutEffect(() => {
    const list = frame.current;
    if (!list || index < 0) return;
    // What comes next stays in view.
    const lowest = (index + 1) * LINE_HEIGHT - list.clientHeight * 0.7;
    list.scrollTop = Math.min(index * LINE_HEIGHT, Math.max(list.scrollTop, lowest));
    setTop(list.scrollTop);
  }, [index]);

  const first = Math.max(0, Math.min(Math.floor(top / LINE_HEIGHT) - LINES_ABOVE, items.length - LINES_DRAWN));
  return (
    <div className={`review-list ${className}`} ref={frame} onScroll={event => setTop(event.currentTarget.scrollTop)}>
      <ul aria-label={label} style={{height: items.length * LINE_HEIGHT, paddingTop: first * LINE_HEIGHT}}>
        {items.slice(first, first + LINES_DRAWN).map((item, at) => (
          <li
            key={item.id}
            className="review-line"
            style={{height: LINE_HEIGHT}}
            data-item-id={item.id}
            aria-current={item.id === selectedId}
            aria-posinset={first + at + 1}
            aria-setsize={items.length}
          >
            {line(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
