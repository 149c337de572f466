import {once} from 'node:events';
import {onTestFinished} from 'vitest';
import {WebSocket} from 'ws';
import {WINDOW_PATH} from '../../../../zero-schema/sheets/records/window.ts';

/** A browser's side of a window on a sheet, without the browser. */
export async function openWindow({origin}: {origin: string}, sheetId: string, {cookie}: {cookie: string}) {
  const socket = new WebSocket(`${origin}${WINDOW_PATH}${sheetId}`, {origin, headers: {cookie}});
  onTestFinished(() => socket.terminate());
  const askers = new Map();
  const heard = {frame: undefined, rows: [], counts: new Map<number, number>()};
  socket.on('message', data => {
    const news = JSON.parse(String(data));
    if (news.kind === 'frame') Object.assign(heard, {frame: news.frame}, news.rows.length > 0 && {rows: news.rows});
    if (news.kind === 'counts') for (const [id, count] of news.counts) heard.counts.set(id, count);
    if (news.kind === 'answer') askers.get(news.id)(news);
  });
  await once(socket, 'open');
  const send = (request: unknown) => socket.send(JSON.stringify(request));
  let turn = 0;

  async function ask(question: unknown) {
    const id = askers.size;
    send({kind: 'ask', id, question});
    const {answer, problem} = await new Promise(resolve => askers.set(id, resolve));
    if (problem) throw new Error(problem);
    return answer;
  }
  /** The frame once the server has taken in all that is committed, since any answer waits for that. */
  const frame = () => ask({what: 'filter', fromId: 'none'}).catch(() => heard.frame);
  return {
    socket,
    heard,
    send,
    ask,
    frame,
    arrange(filter = [], sort = [], sortAgain = false) {
      send({kind: 'arrange', turn: ++turn, filter, sort, sortAgain});
      return frame();
    },
    hold(...hands: string[]) {
      send({kind: 'look', top: 0, hands, withRows: false});
      return frame();
    },
  };
}
