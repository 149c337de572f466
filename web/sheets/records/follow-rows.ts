import type {AnyViewFactory, Change, Input} from '@rocicorp/zero';

export type RowSink<Row> = {
  put(row: Row): void;
  remove(row: Row): void;
  /** A transaction has ended, so what was put and removed may now be shown. */
  commit(): void;
  complete(): void;
};

/** Zero's ChangeType.REMOVE, which it does not export. */
const REMOVE = 1;

/** A Zero view that passes on only the rows that change, so that an edit costs the same in a sheet of any size. */
export function followRows<Row>(sink: RowSink<Row>): AnyViewFactory {
  return (_query, input: Input, _format, destroy, onCommit, completion) => {
    let following = true;
    input.setOutput({
      push([type, node]: Change) {
        if (type === REMOVE) sink.remove(node.row as Row);
        else sink.put(node.row as Row);
        return [];
      },
    });
    for (const node of input.fetch({})) if (node !== 'yield') sink.put(node.row as Row);
    sink.commit();
    onCommit(sink.commit);
    if (completion === true) sink.complete();
    else if (completion instanceof Promise) completion.then(() => following && sink.complete()).catch(() => {});
    return () => {
      following = false;
      destroy();
    };
  };
}
