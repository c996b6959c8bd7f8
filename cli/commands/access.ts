import type { Command } from 'commander';

export function accessCommands(_program: Command): void {}
