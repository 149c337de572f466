import './documents.css';
import type {ReactNode, Ref} from 'react';

export const ownTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A digest or a dossier as its reader will see it. No script can run in it. */
export function DocumentFrame({html, ref}: {html: string | undefined; ref?: Ref<HTMLIFrameElement>}): ReactNode {
  if (html === undefined) return <div className="document-frame centred muted">Loading…</div>;
  return (
    <iframe
      ref={ref}
      className="document-frame"
      title="Preview"
      srcDoc={html}
      sandbox="allow-same-origin allow-modals allow-popups allow-popups-to-escape-sandbox"
    />
  );
}
