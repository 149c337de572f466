import {setImmediate as nextTurn} from 'node:timers/promises';

/** Asks for each page while the one before it is being used, so that Postgres and this process work at once. */
export async function* readAhead<Page>(pages: AsyncGenerator<Page>): AsyncGenerator<Page> {
  try {
    for (let next = await pages.next(); !next.done; ) {
      const coming = pages.next();
      // A failure is reported when its page is awaited.
      coming.catch(() => {});
      // The driver sends a query on the turn after it is made.
      await nextTurn();
      await nextTurn();
      yield next.value;
      next = await coming;
    }
  } finally {
    await pages.return(undefined);
  }
}
