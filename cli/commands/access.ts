import type { Command } from 'commander';
import { appsCommands } from './access/apps.ts';
import { keysCommands } from './access/keys.ts';
import { usageCommand } from './access/usage.ts';
import { bootstrapCommand } from './stack.ts';

export function accessCommands(program: Command): void {
  appsCommands(program.command('apps').description("List, make, change and delete the deployment's apps (operators)"));
  const keys = program.command('keys').description('List, make, rotate and revoke keys');
  keysCommands(keys);
  bootstrapCommand(keys);
  usageCommand(program.command('usage').description('Show what an app used and owes'));
}
