const RETRY_MS = {first: 250, most: 3000};

type Listener<Message> = {opened(): void; heard(message: Message): void; closed(): void};

/** A WebSocket of JSON messages that connects again until it is closed. What is sent while it is down is dropped. */
export function keepSocket<Message>(
  path: string,
  {opened, heard, closed}: Listener<Message>,
): {send(message: unknown): void; close(): void} {
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let wait = RETRY_MS.first;
  function connect(): void {
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${path}`);
    socket.onopen = opened;
    socket.onmessage = ({data}) => {
      wait = RETRY_MS.first;
      heard(JSON.parse(data));
    };
    socket.onclose = () => {
      closed();
      retry = setTimeout(connect, wait * (1 + Math.random()));
      wait = Math.min(RETRY_MS.most, wait * 2);
    };
  }
  connect();
  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
      closed();
    },
  };
}
