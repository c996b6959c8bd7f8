import type { Command } from 'commander';

export function reportsCommands(_program: Command): void {}
