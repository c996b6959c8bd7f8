import type { Command } from 'commander';

export function stackCommands(_program: Command): void {}
