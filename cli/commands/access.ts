import type { Command } from 'commander';
import { appsCommands } from './access/apps.ts';
import { keysCommands } from './access/keys.ts';
import { usageCommand } from './access/usage.ts';
import { bootstrapCommand } from './stack.ts';

export function accessCommands(program: Command): void {
  appsCommands(program.command('apps').description("list, make, change and delete the deployment's apps (operators)"));
  const keys = program.command('keys').description('list, make, rotate and revoke keys');
  keysCommands(keys);
  bootstrapCommand(keys);
  usageCommand(program.command('usage').description('show what an app used and owes'));
}
