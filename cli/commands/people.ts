import type { Command } from 'commander';

export function peopleCommands(_program: Command): void {}
