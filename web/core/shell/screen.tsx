import './shell.css';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {SyncStatus} from '../sync/sync-status.tsx';
import {AccountMenu} from './account-menu.tsx';
import {Banners} from './banners.tsx';
import {Slot} from './feature.tsx';

export type ScreenProps = {
  title: string;
  afterTitle?: ReactNode;
  centre?: ReactNode;
  end?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
};

/** The frame of every signed-in page. */
export function Screen({title, afterTitle, centre, end, footer, children}: ScreenProps): ReactNode {
  return (
    <div className="screen">
      <title>{`${title} · Winnow`}</title>
      <header className="bar">
        <div className="row header-start">
          <Link href="/" className="brand">
            Winnow
          </Link>
          <span className="muted" aria-hidden>
            /
          </span>
          <h1 className="clip">{title}</h1>
          {afterTitle}
        </div>
        {centre}
        <div className="row end header-end">
          {end}
          <Slot name="headerEnd" />
          <AccountMenu />
        </div>
      </header>
      <Banners />
      {children}
      <footer className="bar foot">
        <div className="row grow key-hints">{footer}</div>
        <SyncStatus />
      </footer>
    </div>
  );
}
