import {globSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {packageRoot} from '../../server/core/paths.js';
import {keyWords} from '../../web/core/commands/keys.ts';
import {FLAGS} from '../../zero-schema/enrich/prompts/tables.ts';
import {STOCK_REASONS} from '../../zero-schema/review/queue/brief-edits.ts';
import {code, generatedPage, table} from './markdown.ts';
import {type KeyLine, readKeys} from './read-keys.ts';

/** A file's keys stand under the heading whose path fits it most closely. */
const PLACES: Record<string, string[]> = {
  Anywhere: ['core/', 'sheets/palette/'],
  'On a sheet': ['sheets/', 'automation/', 'enrich/batches/', 'review/organisation/', 'review/queue/queue-button'],
  'Moving and selecting': ['sheets/grid/use-moves'],
  Editing: ['sheets/grid/', 'sheets/history/', 'sheets/cleaning/'],
  'On a row': ['enrich/fires/row-commands', 'review/table/'],
  'In an open row': ['enrich/', 'review/triage/candidate-list'],
  'Deciding, in an open row, in Review and in What’s new': ['review/triage/'],
  Review: ['review/queue/'],
  'What’s new': ['review/updates/'],
  'A spot-check': ['review/spot-check/'],
  'One organisation’s stories': ['review/entity-pulse/'],
  'Social profiles': ['review/profiles/'],
  'Writing a prompt': ['enrich/prompts/', 'enrich/flow/'],
  'A model’s responses': ['review/responses/'],
  'On a prompt’s row': ['review/responses/prompt-surface'],
  'When a response would replace a value': ['review/responses/replace-dialog'],
  'A source pool': ['sources/'],
};

const one = (label: string, ...keys: string[]): KeyLine => ({label, keys});
const numbered = (labels: readonly string[], prefix = ''): KeyLine[] =>
  labels.map((label, index) => one(label, `${prefix}${index + 1}`));
const ARROWS = ['arrowup', 'arrowdown', 'arrowleft', 'arrowright'];
const arrows = (prefix: string): string[] => ARROWS.map(arrow => prefix + arrow);
const DISCARDS = numbered(STOCK_REASONS.map(reason => `Discard: ${reason.toLowerCase()}`));

/** One entry for each command whose label or key is worked out as the program runs. */
const COMPUTED: Record<string, KeyLine[][]> = {
  // This one lists the others.
  'core/commands/key-sheet.tsx': [[]],
  'enrich/fires/row-commands.ts': [[one('Say that there is none', 'n')]],
  'enrich/flow/flow.tsx': [
    numbered(
      ['Collect', 'Compose', 'Request', 'Responses', 'Promote'].map(step => `Go to ${step}`),
      'alt+',
    ),
  ],
  'review/entity-pulse/pulse-commands.tsx': [[one('Gather the stories', 'f')]],
  'review/entity-pulse/run-controls.tsx': [[one('Finalize the run', 's')]],
  'review/organisation/organisation-panel.tsx': [[one('Open or close the organisation’s page', ' ')]],
  'review/profiles/profile-line.tsx': [[one('Say that there is none', 'n')]],
  'review/queue/queue-keys.tsx': [DISCARDS],
  'review/responses/response-actions.tsx': [numbered(FLAGS.map(flag => `Flag: ${flag.replace('-', ' ')}`))],
  'review/responses/response-details.tsx': [
    [one('Show the prompt, the receipt, the fields or the connectors', 'p', 'r', 'd', 'c')],
  ],
  'review/responses/responses-page.tsx': [[one('Show every fire’s responses, or only the latest', 's')]],
  'review/updates/use-update-keys.ts': [DISCARDS],
  'sheets/cleaning/dialogs.tsx': [[one('Find and replace', 'mod+h')]],
  'sheets/filters/status-filters.tsx': [
    [one('Choose the toolbar’s first, second or third filter, and so on', '1', '2', '3')],
  ],
  'sheets/grid/use-moves.ts': [
    [one('Move', ...arrows('')), one('Stretch the range', ...arrows('shift+'))],
    [one('Jump to the edge of the data', ...arrows('mod+'))],
  ],
  'sheets/grid/use-record-commands.ts': [[one('Archive the selected records', 'mod+delete', 'mod+backspace')]],
  'sheets/records/focus.tsx': [
    [one('Show only this column', 'z', 'mod+.')],
    [one('Show the whole table', 'z', 'mod+.')],
  ],
  'sheets/records/sheet-tabs.tsx': [[one('Go to the table', 'alt+0')]],
  'sheets/team/row-tools.tsx': [[one('Comments and merged records', 'm', 'shift+f2')]],
};

function placeOf(file: string): string {
  const [closest] = Object.entries(PLACES)
    .flatMap(([place, paths]) => paths.filter(path => file.startsWith(path)).map(path => ({place, path})))
    .sort((a, b) => b.path.length - a.path.length);
  if (!closest) throw new Error(`web/${file} has keys. Give it a heading in PLACES, in docs/tools/keys.ts.`);
  return closest.place;
}

function keysByPlace(): Map<string, KeyLine[]> {
  const web = join(packageRoot, 'web');
  const places = new Map<string, KeyLine[]>(Object.keys(PLACES).map(place => [place, []]));
  const unexplained: string[] = [];
  for (const file of globSync('**/*.{ts,tsx}', {cwd: web}).sort()) {
    if (/\.test\.|testing\//.test(file)) continue;
    const {lines, computed} = readKeys(readFileSync(join(web, file), 'utf8'), file.endsWith('x') ? 'tsx' : 'ts');
    const described = COMPUTED[file] ?? [];
    if (described.length !== computed) unexplained.push(`web/${file} has ${computed}`);
    const all = [...lines, ...described.flat()];
    if (all.length > 0) places.get(placeOf(file))?.push(...all);
  }
  if (unexplained.length > 0)
    throw new Error(`Match COMPUTED, in docs/tools/keys.ts, to the computed commands: ${unexplained.join('; ')}.`);
  return places;
}

function keyTable(lines: readonly KeyLine[]): string {
  const rows = [...Map.groupBy(lines, ({label}) => label)].map(([label, same]) => {
    const keys = new Set(same.flatMap(each => each.keys).map(key => keyWords(key).replace('⌘', 'Ctrl')));
    return [[...keys].map(code).join(', '), label.replace(/…$/, '')];
  });
  return table(['Key', 'Does'], rows);
}

export const keyReference = (): string =>
  generatedPage('Keys', [
    '`?` lists the keys of the screen that you are on. On a cell that takes typing, use `Ctrl /`. `Ctrl K` finds every command, the other sheets, and this sheet’s records by name or website. On a Mac, ⌘ stands for Ctrl.',
    'On a data cell, typing edits. Letters are commands on a row number, a status cell or a list cell, in an open row, in Review and in What’s new. They are never commands in a text field.',
    'While you edit a cell, `Enter` saves and moves down, `Tab` saves and moves right, and `Esc` discards. `Shift` with any key that moves stretches the range.',
    ...[...keysByPlace()].flatMap(([place, lines]) => [`## ${place}`, keyTable(lines)]),
  ]);
