import type {Command, Option} from 'commander';
import {winnowCommand} from '../../server/ops/cli/program.ts';
import {code, generatedPage, sentence, table} from './markdown.ts';

const EXIT_CODES = [
  ['0', 'It is done. `enrich` tried every row'],
  ['1', 'It failed, and says why. `enrich` wrote no file; `doctor` found a problem'],
  ['3', '`enrich` wrote its file, but its batch paused itself or reached the budget'],
  ['130, 143', 'Ctrl-C or SIGTERM cut a command short'],
];

function flagRow({flags, description, mandatory, argChoices, defaultValue}: Option): string[] {
  const choices = argChoices ? `: ${argChoices.map(code).join(', ')}` : '';
  const usual = mandatory ? 'required' : defaultValue === undefined ? '' : code(String(defaultValue));
  return [code(flags), sentence(description) + choices, usual];
}

function sections(command: Command, path: string): string[] {
  if (command.commands.length > 0) return command.commands.flatMap(inner => sections(inner, `${path} ${inner.name()}`));
  const usage = [path, ...command.registeredArguments.map(argument => argument.name().toUpperCase())].join(' ');
  const about = [command.parent?.parent && command.parent.description(), command.description()].filter(Boolean);
  return [
    `## ${path}`,
    `${code(usage)}: ${path.includes('inspect') ? about.join(', here ') : command.description()}.`,
    ...(command.options.length > 0 ? [table(['Flag', 'Means', 'Default'], command.options.map(flagRow))] : []),
  ];
}

export const commandReference = (): string =>
  generatedPage('The command line', [
    'In a checkout, `winnow` is `node bin/winnow.js`. Commands work whether or not Winnow is running, except `mcp`. `inspect` needs no database and no network. [Settings](settings.md) come from the environment.',
    '## Exit codes',
    table(['Code', 'Means'], EXIT_CODES),
    ...sections(winnowCommand(), 'winnow'),
  ]);
