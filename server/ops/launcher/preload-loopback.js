// Preloaded into zero-cache, which has no setting for its host and would offer the database on every interface.
import {Server} from 'node:net';

const {listen} = Server.prototype;

Server.prototype.listen = new Proxy(listen, {
  apply(target, server, [first, ...rest]) {
    const port = typeof first === 'number' ? first : first?.port;
    if (port === undefined) return Reflect.apply(target, server, [first, ...rest]);
    const options = {...(typeof first === 'object' && first), port, host: '127.0.0.1'};
    return Reflect.apply(target, server, [options, ...rest.filter(arg => typeof arg === 'function')]);
  },
});
