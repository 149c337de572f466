import {type ReactNode, useEffect, useState} from 'react';
import {useLink} from '../../core/sync/connection.ts';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from './sheet-context.ts';

/** Longer than the wait between two tries at connecting. */
const PATIENCE_MS = 7000;

/** The footer speaks of a lost connection. This is for when rows sync but their order does not come. */
export function NoWindowBanner(): ReactNode {
  const isAnswered = useStore(useSheet().view.link.isAnswered);
  const isCutOff = useLink() === 'online' && !isAnswered;
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    const timer = isCutOff ? setTimeout(setHasLasted, PATIENCE_MS, true) : undefined;
    return () => clearTimeout(timer);
  }, [isCutOff]);
  if (!isCutOff || !hasLasted) return null;
  return (
    <div className="banner" role="status">
      The server has not yet listed this sheet’s rows, so scrolling, filters and counts are waiting. If this lasts, tell
      whoever runs Winnow.
    </div>
  );
}
