import type { Command } from 'commander';

export function recommendCommands(_program: Command): void {}
