import './team.css';
import {type ReactNode, useEffect, useEffectEvent, useRef} from 'react';
import type {Peer} from '../../../zero-schema/sheets/team/presence.ts';
import {initialsOf} from '../../core/accounts/appearance.ts';
import {signedOut, useSession} from '../../core/accounts/session.ts';
import {useColourOf, useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {placeOf} from './place.ts';
import {peers} from './presence.ts';
import {openPresenceLink, type PresenceLink} from './presence-link.ts';
import {presenceStyles} from './presence-styles.ts';
import {useJump} from './use-jump.ts';

const MOST_AVATARS = 4;

function usePresence(): void {
  const {sheet, bundle, isFocused, view} = useSheet();
  const {userId} = useSession().identity;
  const [{bundleKey, allColumns}] = useViewState();
  const isSignedOut = useStore(signedOut);
  const link = useRef<PresenceLink>(undefined);
  const place = useEffectEvent(() => placeOf(view, {bundleKey: isFocused ? bundle.key : null, allColumns}));
  useEffect(() => {
    if (isSignedOut) return;
    const opened = openPresenceLink(sheet.id, userId, place);
    link.current = opened;
    const stops = [view.cursor, view.selection, view.open, view.item, view.typing].map(part =>
      part.subscribe(opened.moved),
    );
    return () => {
      for (const stop of [...stops, opened.close]) stop();
    };
  }, [sheet.id, userId, view, isSignedOut]);
  useEffect(() => link.current?.moved(), [bundleKey, allColumns]);
}

/** Each person once, by the tab that they last moved in. */
const latestTabs = (tabs: readonly Peer[]): Peer[] =>
  [...Map.groupBy(tabs, tab => tab.userId).values()].map(own => own.reduce((a, b) => (b.at > a.at ? b : a)));

export function Colleagues(): ReactNode {
  usePresence();
  const people = latestTabs(useStore(peers));
  const [nameOf, colourOf, jump] = [useNameOf(), useColourOf(), useJump()];
  const jumps = people.map(({userId, place}) => ({
    userId,
    label: `Go to ${nameOf(userId)}`,
    group: 'Together',
    run: () => jump(place, nameOf(userId)),
  }));
  useCommands(jumps);
  if (people.length === 0) return null;
  const more = jumps.slice(MOST_AVATARS);
  return (
    <fieldset className="row colleagues" aria-label="Also here">
      {people.map(({userId, place}) => (
        <style key={userId}>{presenceStyles(place, nameOf(userId), colourOf(userId))}</style>
      ))}
      {jumps.slice(0, MOST_AVATARS).map(({userId, label, run}) => (
        <button
          key={userId}
          type="button"
          className="avatar"
          style={{background: colourOf(userId)}}
          aria-label={`${initialsOf(nameOf(userId))}: ${label}`}
          title={label}
          onClick={run}
        >
          {initialsOf(nameOf(userId))}
        </button>
      ))}
      {more.length > 0 && (
        <Menu trigger={<Button look="quiet">+{more.length}</Button>}>
          {more.map(({userId, label, run}) => (
            <MenuItem key={userId} onSelect={run}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      )}
    </fieldset>
  );
}
