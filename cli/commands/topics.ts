import type { Command } from 'commander';

export function topicsCommands(_program: Command): void {}
