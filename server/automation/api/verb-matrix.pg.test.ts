import {describe, expect, test} from 'vitest';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';
import {dispatchInTransaction} from '../../core/verbs/dispatch.ts';
import {startApp} from '../../testing/app.ts';
import {useEveryFeature} from '../../testing/every-feature.ts';
import {idKind, sampleArgs} from '../../testing/sample-args.ts';

// Every transport ends in `dispatch`. e2e/chat-verb-surface.spec.ts sends a few of these cases over each.
const {services, sql, team} = await startApp();

/** What a viewer may write touches only their own things. The walk gives these other people's ids. */
const PERSONAL = ['notice.dismiss', 'token.create', 'token.revoke', 'view.delete', 'view.save'];

async function usedWorkspace() {
  const people = await team();
  const {actor} = people.owner;
  const call = (name, args = {}) => dispatchInTransaction(services, actor, {name, args});
  return {...people, ...(await useEveryFeature(actor, call, sql))};
}
const [theirs, own] = await Promise.all([usedWorkspace(), usedWorkspace()]);

/** A verb's arguments, with the other workspace's id wherever `isTheirs` says so, and the names of all its ids. */
function argsOf(verb, isTheirs = (_name: string) => true) {
  const set = /^(source|extract)\./.test(verb.name) ? 'poolIds' : 'ids';
  const idNames = new Set<string>();
  const args = sampleArgs(verb, name => {
    const kind = idKind(name, theirs[set]);
    if (kind) idNames.add(name);
    return kind && (isTheirs(name) ? theirs : own)[set][kind];
  });
  return {args, idNames: [...idNames]};
}

const eventCount = async () => (await sql`select from events`).length;

describe.each(['app', 'rest', 'mcp'])('by way of %s', via => {
  const outcome = ({actor}, name, args) =>
    dispatchInTransaction(services, {...actor, via}, {name, args}).then(
      () => 'ok',
      error => (error instanceof Refusal ? error.code : String(error)),
    );

  test.each([
    ['viewer', verb => verb.effect !== 'read' || verb.role !== 'viewer'],
    ['editor', verb => verb.role === 'owner'],
  ])('a member who is %s is refused every verb above that role', async (role, isAbove) => {
    const eventsBefore = await eventCount();
    const verbs = VERBS.filter(isAbove);
    const wrong = [];
    for (const verb of verbs) {
      const args = verb.name === 'token.create' ? {name: 'Up', role: 'editor'} : argsOf(verb).args;
      const code = await outcome(theirs[role], verb.name, args);
      const expected = PERSONAL.includes(verb.name) ? ['forbidden', 'not-found'] : ['forbidden'];
      if (!expected.includes(code)) wrong.push(`${verb.name}: ${code}`);
    }
    expect(wrong).toEqual([]);
    expect(verbs.length).toBeGreaterThan(5);
    expect(await eventCount()).toBe(eventsBefore);
  });

  test('no verb finds another workspace’s ids', async () => {
    const eventsBefore = await eventCount();
    const wrong = [];
    let calls = 0;
    for (const verb of VERBS) {
      const {idNames} = argsOf(verb);
      if (idNames.length === 0) continue;
      // First every id is foreign. Then one at a time is, among ids that the caller does own.
      for (const foreign of [undefined, ...(idNames.length > 1 ? idNames : [])]) {
        const code = await outcome(own.owner, verb.name, argsOf(verb, name => !foreign || name === foreign).args);
        calls++;
        if (code !== 'not-found') wrong.push(`${verb.name} ${foreign ?? 'all'}: ${code}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(calls).toBeGreaterThan(100);
    expect(await eventCount()).toBe(eventsBefore);
  });

  test('the same call works for an editor of that workspace', async () => {
    const edit = {recordId: own.ids.record, columnId: own.ids.column, text: `Renamed by ${via}`};
    expect(await outcome(own.editor, 'cell.set', edit)).toBe('ok');
  });
});
