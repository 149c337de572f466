import * as v from 'valibot';
import {RequestSchema, WINDOW_PATH} from '../../../zero-schema/sheets/records/window.ts';
import type {Feature} from '../../core/feature.ts';
import type {SocketEndpoint} from '../../core/http/listen.ts';
import type {Services} from '../../core/services.ts';
import {POLICY_VIOLATION, sheetSockets} from '../records/sheet-sockets.ts';
import {Indexes} from './indexes.ts';
import {type Line, Session} from './session.ts';
import {forgetTouches} from './touched.ts';

/** Room for a filter that lists as many records as one may. */
const MAX_REQUEST_BYTES = 8 * 1024 * 1024;
const MOST_UNSENT_BYTES = 256 * 1024 * 1024;

const Message = v.pipe(v.string(), v.parseJson(), RequestSchema);

async function openWindows(services: Services): Promise<SocketEndpoint> {
  const indexes = new Indexes(services);
  const sockets = sheetSockets(services, {prefix: WINDOW_PATH, maxPayload: MAX_REQUEST_BYTES}, (socket, seat) => {
    const line: Line = {
      send(news) {
        if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.terminate();
        else if (socket.readyState === socket.OPEN) socket.send(JSON.stringify(news));
      },
      // The browser connects again, and says all that it wants afresh.
      fail(error) {
        if (socket.readyState === socket.OPEN) services.log.warn({err: error}, 'could not keep a window on a sheet');
        socket.terminate();
      },
    };
    const {opened, release} = indexes.use(seat.workspaceId, seat.sheetId, () => socket.terminate());
    const session = opened.then(async index => {
      await index.catchUp();
      return new Session(index, line);
    });
    const inTurn = (act: (session: Session) => void): void => void session.then(act).catch(line.fail);
    socket.on('message', data => {
      const request = v.safeParse(Message, String(data));
      if (request.success) inTurn(each => each.hear(request.output));
      else socket.close(POLICY_VIOLATION, 'That is not a request for a window on a sheet.');
    });
    socket.on('close', () => {
      release();
      inTurn(each => each.close());
    });
    inTurn(() => {});
  });
  return {
    accept: sockets.accept,
    async close() {
      indexes.close();
      await sockets.close();
    },
  };
}

export const windows: Feature = {socket: {prefix: WINDOW_PATH, open: openWindows}, tasks: [forgetTouches]};
