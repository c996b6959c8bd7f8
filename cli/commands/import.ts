import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ImportOptions } from './import/files.ts';

export function importCommands(program: Command): void {
  program
    .command('import')
    .description('import tables, JSON Lines or personal exports, and wait until they are served')
    .argument('<files...>', 'files, which may be gzipped or zips, or folders of them')
    .option('--system <name>', 'the system of rows that name none')
    .option('--user <id>', "take the files as this person's own upload")
    .option('--map <field=column,...>', 'name the columns that are not recognised, or number them from 1', addToMap)
    .option('--encoding <name>', 'for text that is not UTF-8 and has no byte-order mark, such as windows-1252')
    .addOption(new Option('--dates <order>', 'how to read a date such as 03/04/2021').choices(['dmy', 'mdy']))
    .option('--liked <rating>', 'the lowest rating that is a like (default: 3 of 5)', Number)
    .option('--unrated <rating>', 'the rating that means that none was given, such as 0', Number)
    .option('--dry-run', 'show how the files would be read, and send nothing')
    .option('--no-wait', 'return once the files are uploaded')
    .option('--json', 'print JSON')
    .action(async (paths: string[], options: ImportOptions & { dryRun?: boolean }) => {
      const run = options.dryRun
        ? (await import('./import/dry-run.ts')).dryRun
        : (await import('./import/upload.ts')).uploadFiles;
      await run(paths, options);
    });
}

function addToMap(pairs: string, map: Record<string, string> = {}): Record<string, string> {
  const entries = pairs.split(/,(?=[^,]*=)/).map((pair) => {
    const [, field, column] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
    if (!field) throw new InvalidArgumentError('Write it as in user=member,resource=sku.');
    return [field.trim(), column.trim()];
  });
  return { ...map, ...Object.fromEntries(entries) };
}
